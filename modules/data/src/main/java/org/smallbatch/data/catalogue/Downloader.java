package org.smallbatch.data.catalogue;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.smallbatch.base.Checksum;
import org.smallbatch.data.catalogue.Catalogue.File;
import org.smallbatch.data.catalogue.LocalCopies.Copy;

/**
 * Fetches one file, which appears whole and checked or not at all. Of an archive only the wanted member is written, to
 * the catalogue's path, so no name in the archive can reach outside the folder.
 *
 * @param pause before the second attempt; later ones wait longer
 * @param timeout for connecting, and for each read
 */
record Downloader(Duration pause, Duration timeout, Proxies proxies) {
    private static final int ATTEMPTS = 3;
    private static final int TOO_MANY_REQUESTS = 429;
    private static final long PROGRESS_EVERY_NANOS = Duration.ofSeconds(2).toNanos();

    /** A failure that another attempt would only repeat. */
    private static final class Refused extends IOException {
        private static final long serialVersionUID = 1L;

        Refused(String message) {
            super(message);
        }
    }

    void download(URI url, Optional<String> member, Copy copy, Consumer<String> notes) throws IOException {
        Path partial = copy.path().resolveSibling("." + copy.file().fileName() + "." + UUID.randomUUID() + ".part");
        try {
            Files.createDirectories(partial.toAbsolutePath().getParent());
            Files.createFile(partial);
        } catch (FileSystemException fault) {
            throw new IOException("cannot write in " + partial.getParent(), fault);
        }
        partial.toFile().deleteOnExit(); // for Ctrl-C, which skips the finally block
        try {
            notes.accept("fetching " + url);
            for (int attempt = 1; !succeeds(attempt, url, member, copy.file(), partial, notes); attempt++) {
                Thread.sleep(pause.toMillis() * attempt);
            }
            Files.move(partial, copy.path(), StandardCopyOption.ATOMIC_MOVE);
            notes.accept(copy.path() + ": " + megabytes(copy.file().bytes()) + ", checksum correct");
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    /** Returns false if another attempt is due. */
    private boolean succeeds(
            int attempt, URI url, Optional<String> member, File file, Path partial, Consumer<String> notes)
            throws IOException {
        // HttpURLConnection, unlike HttpClient, can time out on a body that stalls.
        HttpURLConnection connection = proxies.connect(url);
        connection.setConnectTimeout((int) timeout.toMillis());
        connection.setReadTimeout((int) timeout.toMillis());
        try (InputStream body = body(connection);
                InputStream content = member.isPresent() ? unzip(body, member.get()) : body) {
            save(content, file, partial, notes);
            String actual = Checksum.of(file.role(), partial).sha256();
            if (!actual.equals(file.sha256())) {
                throw new IOException("its checksum is " + actual + ", not the catalogue's " + file.sha256());
            }
            return true;
        } catch (UnknownHostException fault) {
            throw new IOException("cannot find the host " + fault.getMessage() + "; is this machine online?", fault);
        } catch (IOException fault) {
            if (fault instanceof Refused || attempt == ATTEMPTS) {
                throw fault;
            }
            notes.accept("attempt " + attempt + " of " + ATTEMPTS + " failed: " + fault.getMessage());
            return false;
        } finally {
            connection.disconnect();
        }
    }

    private static InputStream body(HttpURLConnection connection) throws IOException {
        int status = connection.getResponseCode();
        if (status == HttpURLConnection.HTTP_OK) {
            return connection.getInputStream();
        }
        String answer = "the server answered HTTP " + status;
        boolean passing = status >= HttpURLConnection.HTTP_INTERNAL_ERROR || status == TOO_MANY_REQUESTS;
        throw passing ? new IOException(answer) : new Refused(answer);
    }

    private static InputStream unzip(InputStream body, String member) throws IOException {
        ZipInputStream zip = new ZipInputStream(body, StandardCharsets.ISO_8859_1);
        for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
            if (entry.getName().equals(member) || entry.getName().endsWith("/" + member)) {
                return zip;
            }
        }
        throw new IOException("the download is not a zip archive that holds " + member);
    }

    private static void save(InputStream content, File file, Path partial, Consumer<String> notes) throws IOException {
        byte[] buffer = new byte[1 << 16];
        long saved = 0;
        long lastReport = System.nanoTime();
        try (OutputStream out = Files.newOutputStream(partial, StandardOpenOption.TRUNCATE_EXISTING)) {
            for (int read = content.read(buffer); read >= 0; read = content.read(buffer)) {
                saved += read;
                if (saved > file.bytes()) {
                    throw new Refused(
                            "it is larger than the catalogue's " + file.bytes() + " bytes, so its checksum differs");
                }
                out.write(buffer, 0, read);
                if (System.nanoTime() - lastReport > PROGRESS_EVERY_NANOS) {
                    lastReport = System.nanoTime();
                    notes.accept(
                            file.fileName() + ": " + 100 * saved / file.bytes() + "% of " + megabytes(file.bytes()));
                }
            }
        }
    }

    private static String megabytes(long bytes) {
        return String.format(Locale.ROOT, "%.1f MB", bytes / 1e6);
    }
}
