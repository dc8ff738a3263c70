package org.smallbatch.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.smallbatch.base.InputException;

class MasterTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "local|local",
                "Local[*]|local[*]",
                "local[2,4]|local[2,4]",
                "spark://localhost|spark://localhost:7077",
                "SPARK://127.0.0.1:7078/|spark://127.0.0.1:7078",
                "spark://localhost:1, [::1]:2|spark://localhost:1,[::1]:2"
            })
    void readsAMasterAsItIsTyped(String typed, String url) {
        assertThat(Master.parse(typed).url()).isEqualTo(url);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "2", "local[0]", "localhost:7077", "spark://", "spark://localhost:port", "yarn"})
    void refusesTheRestAndNamesTheForms(String typed) {
        assertThatThrownBy(() -> Master.parse(typed))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("spark://HOST:PORT")
                .hasMessageContaining("'" + typed + "'");
    }
}
