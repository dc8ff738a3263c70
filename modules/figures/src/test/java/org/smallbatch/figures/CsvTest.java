package org.smallbatch.figures;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class CsvTest {
    @Test
    void formulasBecomeText() {
        Csv csv = new Csv(List.of("=a", "b", "c", "d"))
                .text("+1+1")
                .text("@SUM(A1)")
                .text("-x")
                .text("one, \"two\"")
                .endRow();

        assertThat(csv).hasToString("'=a,b,c,d\n'+1+1,'@SUM(A1),'-x,\"one, \"\"two\"\"\"\n");
    }

    @Test
    void numbersStayNumbers() {
        Csv csv = new Csv(List.of("a", "b", "c", "d", "e"))
                .number(-0.25)
                .number(100.0)
                .number(1e-9)
                .number(Double.NaN)
                .number(-3L)
                .endRow();

        assertThat(csv).hasToString("a,b,c,d,e\n-0.25,100,1E-9,,-3\n");
    }
}
