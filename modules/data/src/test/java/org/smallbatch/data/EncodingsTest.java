package org.smallbatch.data;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.smallbatch.data.text.TextLines;

class EncodingsTest {
    private static final String TEXT = "text,label\nplain,a\ncafé,b\n";
    private static final List<String> EXAMPLES = List.of("a|plain", "b|café");

    @TempDir
    Path folder;

    @Test
    void badBytesNameTheirLineAndTheSetting() {
        read(TEXT.getBytes(ISO_8859_1)).assertRefused("line 3", "UTF-8", "`encoding`");
        read(("a a,b\n".repeat(50_000) + "é,c").getBytes(ISO_8859_1)).assertRefused("line 50001", "`encoding`");
        assertThat(read(TEXT.getBytes(ISO_8859_1)).encoding(ISO_8859_1).examples())
                .isEqualTo(EXAMPLES);
    }

    @Test
    void utf16NeedsAMarkOrTheSetting() {
        assertThat(read(("\uFEFF" + TEXT).getBytes(UTF_16LE)).examples()).isEqualTo(EXAMPLES);
        assertThat(read(("\uFEFF" + TEXT).getBytes(UTF_16BE)).examples()).isEqualTo(EXAMPLES);
        assertThat(read(TEXT.getBytes(UTF_16LE)).encoding(UTF_16LE).examples()).isEqualTo(EXAMPLES);
        read("text,label\nplain,a\n".getBytes(UTF_16LE)).assertRefused("line 1", "UTF-16", "`encoding`");
    }

    @Test
    void damagedOrUnreadableContainersAreNamed() throws IOException {
        read(Arrays.copyOf(Reading.gzip(TEXT.getBytes(UTF_8)), 20)).assertRefused("cut short");
        read(Reading.zip("sheet.xml", "")).assertRefused("workbook");
    }

    @Test
    void onlyALineFeedEndsALine() {
        String first = "a\u2028b\u2029c\u0085d\fe\rf \uD83D\uDC00";

        try (TextLines lines = TextLines.of(new ByteArrayInputStream((first + "\r\n\nz").getBytes(UTF_8)), "", UTF_8)) {
            assertThat(Arrays.asList(lines.next(), lines.next(), lines.next(), lines.next()))
                    .containsExactly(first, "", "z", null);
        }
    }

    private Reading read(byte[] bytes) {
        return Reading.of(folder.resolve("r.csv"), bytes);
    }
}
