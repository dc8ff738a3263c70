package org.smallbatch.data.vectors;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.smallbatch.base.Checksum;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.text.InputFiles;

/** A file of word vectors, plain, packed or inside a zip or tar archive. */
public final class VectorFile {
    private static final String ROLE = "embeddings";
    private static final Pattern NOT_VECTORS =
            Pattern.compile("(?i)(__MACOSX/.*|(.*/)?(\\.[^/]*|readme[^/]*|licen[cs]e[^/]*|[^/]*\\.(json|md|pdf)))");

    private final Path file;
    private final Optional<String> member;

    private VectorFile(Path file, Optional<String> member) {
        this.file = file;
        this.member = member;
    }

    /** The path may go on into an archive, as in {@code glove.6B.zip/glove.6B.50d.txt}. */
    public static VectorFile at(Path path) {
        InputFiles.requireRereadable(path);
        for (Path outer = path; outer != null; outer = outer.getParent()) {
            if (Files.isRegularFile(outer) && (isZip(outer) || isTar(outer))) {
                String inner = outer.relativize(path).toString().replace('\\', '/');
                return new VectorFile(outer, Optional.of(chooseMember(outer, inner)));
            }
        }
        return new VectorFile(path, Optional.empty());
    }

    private static boolean isZip(Path file) {
        try (BufferedInputStream in = new BufferedInputStream(InputFiles.open(file))) {
            return InputFiles.isZip(in);
        } catch (IOException fault) {
            throw InputException.unreadable(file.toString(), fault);
        }
    }

    private static String chooseMember(Path archive, String asked) {
        List<String> members;
        try {
            members = members(archive, asked).stream()
                    .filter(name ->
                            name.equals(asked) || !NOT_VECTORS.matcher(name).matches())
                    .toList();
        } catch (IOException fault) {
            throw InputException.unreadable(archive.toString(), fault);
        }
        if (members.contains(asked)) {
            return asked;
        }
        if (members.isEmpty()) {
            throw new InputException(archive + " holds no word vectors");
        }
        if (asked.isEmpty() && members.size() == 1) {
            return members.get(0);
        }
        throw new InputException(archive + " holds " + Phrases.list(members) + "; name one, as in embeddings=" + archive
                + "/" + members.get(0));
    }

    /** A tar archive has no index, so its list ends at the member that was asked for. */
    private static List<String> members(Path archive, String asked) throws IOException {
        if (isZip(archive)) {
            try (ZipFile zip = openZip(archive)) {
                return zip.stream()
                        .filter(entry -> !entry.isDirectory())
                        .map(ZipEntry::getName)
                        .toList();
            }
        }
        try (TarArchiveInputStream tar = openTar(archive)) {
            return readOnTo(asked, tar);
        }
    }

    /** Returns the files that it met. */
    private static List<String> readOnTo(String member, TarArchiveInputStream tar) throws IOException {
        List<String> met = new ArrayList<>();
        for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
            String name = entry.getName().replaceFirst("^\\./", "");
            if (entry.isFile()) {
                met.add(name);
            }
            if (name.equals(member) && entry.isFile()) {
                break;
            }
        }
        return met;
    }

    private static boolean isTar(Path file) {
        try (InputStream in = InputFiles.open(file)) {
            byte[] start = InputFiles.unpacked(in).readNBytes(TarConstants.DEFAULT_RCDSIZE);
            return TarArchiveInputStream.matches(start, start.length);
        } catch (IOException fault) {
            throw InputException.unreadable(file.toString(), fault);
        }
    }

    private static TarArchiveInputStream openTar(Path archive) throws IOException {
        return new TarArchiveInputStream(InputFiles.unpacked(InputFiles.open(archive)));
    }

    /** Names that the archive does not mark as UTF-8 are read as Latin-1, which cannot fail. */
    private static ZipFile openZip(Path archive) throws IOException {
        return new ZipFile(archive.toFile(), StandardCharsets.ISO_8859_1);
    }

    /** Hands over the first {@code most} words, and returns the number of dimensions. */
    public int read(VectorSink sink, long most, Consumer<String> notes) {
        return withBytes(in -> new VectorReader(name(), InputFiles.unpacked(in), sink, most).read(notes));
    }

    /** For an archive, of the member: its other members are other vectors. */
    public Checksum checksum() {
        String path = member.orElse(String.valueOf(file.getFileName()));
        return new Checksum(ROLE, path.substring(path.lastIndexOf('/') + 1), withBytes(DigestUtils::sha256Hex));
    }

    private String name() {
        return file + member.map(inner -> "/" + inner).orElse("");
    }

    private interface BytesReader<T> {
        T read(InputStream in) throws IOException;
    }

    private <T> T withBytes(BytesReader<T> reader) {
        try {
            if (member.isEmpty()) {
                try (InputStream in = InputFiles.open(file)) {
                    return reader.read(in);
                }
            }
            if (!isZip(file)) {
                try (TarArchiveInputStream tar = openTar(file)) {
                    readOnTo(member.get(), tar);
                    return reader.read(tar);
                }
            }
            try (ZipFile zip = openZip(file)) {
                return reader.read(zip.getInputStream(zip.getEntry(member.get())));
            }
        } catch (IOException fault) {
            throw InputException.unreadable(name(), fault);
        }
    }
}
