package org.smallbatch.base;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * The fingerprint of a file that a result rests on.
 *
 * @param role train, dev, test or embeddings; for a file that holds one class, that class
 * @param name the file's name, without folders
 */
public record Checksum(String role, String name, String sha256) implements Serializable {

    public static Checksum of(String role, Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return new Checksum(role, String.valueOf(file.getFileName()), DigestUtils.sha256Hex(in));
        } catch (IOException fault) {
            throw InputException.unreadable(file.toString(), fault);
        }
    }
}
