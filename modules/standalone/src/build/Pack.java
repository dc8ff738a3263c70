import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** Packs a file with xz's quick search. Maven's own takes minutes, and has no setting. */
final class Pack {
    private static final int QUICK_PRESET = 2;
    private static final int DICTIONARY_BYTES = 1 << 24;

    private Pack() {}

    public static void main(String[] files) throws IOException {
        var options = new LZMA2Options(QUICK_PRESET);
        options.setDictSize(DICTIONARY_BYTES);
        Path packed = Path.of(files[1]).normalize();
        Files.createDirectories(packed.getParent());
        try (var out = new XZOutputStream(Files.newOutputStream(packed), options)) {
            Files.copy(Path.of(files[0]), out);
        }
    }
}
