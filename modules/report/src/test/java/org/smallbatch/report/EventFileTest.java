package org.smallbatch.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class EventFileTest {
    /** The same events, from the RecordWriter and protocol buffers of TensorBoard 2.20. */
    private static final String TENSORBOARDS_OWN =
            "0f000000000000006d532b091a0d627261696e2e4576656e743a32fc98512934000000000000005e"
                    + "33175c09000000000000f83f10ac022a260a130a0c61636375726163792f646576150080b6420a0f"
                    + "0a086c6f73732f64657615cdcccc3d56a92a5e";

    @Test
    void writesTheBytesThatTensorBoardWould() {
        var file = new EventFile();
        file.add(300, 1.5, ImmutableMap.of("accuracy/dev", 91.25, "loss/dev", 0.1));

        assertThat(HexFormat.of().formatHex(file.bytes())).isEqualTo(TENSORBOARDS_OWN);
    }
}
