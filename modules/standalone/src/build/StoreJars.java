import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** Copies a folder's jars with no compression of their own, since xz then packs them into half the room. */
final class StoreJars {
    private StoreJars() {}

    public static void main(String[] folders) throws IOException {
        Path target = Files.createDirectories(Path.of(folders[1]));
        try (DirectoryStream<Path> jars = Files.newDirectoryStream(Path.of(folders[0]), "*.jar")) {
            for (Path jar : jars) {
                try (var in = new ZipInputStream(Files.newInputStream(jar));
                        var out = new ZipOutputStream(Files.newOutputStream(target.resolve(jar.getFileName())))) {
                    out.setLevel(Deflater.NO_COMPRESSION);
                    for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                        out.putNextEntry(new ZipEntry(entry.getName()));
                        in.transferTo(out);
                    }
                }
            }
        }
    }
}
