package org.smallbatch.trainer.storage;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.smallbatch.base.Checksum;
import org.smallbatch.base.InputException;

/** Finds the data of a run folder that has been moved along with it. */
public record MovedFiles(RunFolder folder) {

    /**
     * An end of the path under the folder or one above it, the longest end first. Where the plan has the checksum of a file
     * of that name, it must be that file. While the old path exists, only such a file nearer to the folder takes its place.
     */
    public Path find(Path old) {
        List<Checksum> known =
                checksums().stream().filter(file -> old.endsWith(file.name())).toList();
        Predicate<Path> isKnown = path -> Files.isRegularFile(path)
                && known.stream().anyMatch(file -> file.equals(Checksum.of(file.role(), path)));
        boolean remains = Files.exists(old);
        for (int from = 0; from < old.getNameCount(); from++) {
            for (Path above = folder.path().toAbsolutePath().normalize();
                    above != null && !(remains && old.startsWith(above));
                    above = above.getParent()) {
                Path candidate = above.resolve(old.subpath(from, old.getNameCount()));
                if (remains
                        ? isKnown.test(candidate) && !isKnown.test(old)
                        : Files.exists(candidate)
                                && (known.isEmpty() || Files.isDirectory(candidate) || isKnown.test(candidate))) {
                    return candidate;
                }
            }
        }
        return old;
    }

    private List<Checksum> checksums() {
        try {
            return folder.plan().checksums();
        } catch (InputException damaged) {
            return List.of();
        }
    }
}
