package org.smallbatch.trainer.storage;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.smallbatch.base.Checksum;
import org.smallbatch.base.InputException;

/** Finds the data of a run folder that has been moved along with it. */
public record MovedFiles(RunFolder folder) {
    /**
     * The path itself if it exists. Otherwise an end of it under the folder or one above it, the longest end first. Where
     * the plan has the checksum of a file of that name, it must be that file.
     */
    public Path find(Path old) {
        if (Files.exists(old)) {
            return old;
        }
        List<Checksum> known =
                checksums().stream().filter(file -> old.endsWith(file.name())).toList();
        for (int from = 0; from < old.getNameCount(); from++) {
            for (Path above = folder.path().toAbsolutePath().normalize(); above != null; above = above.getParent()) {
                Path candidate = above.resolve(old.subpath(from, old.getNameCount()));
                if (Files.exists(candidate)
                        && (known.isEmpty()
                                || Files.isDirectory(candidate)
                                || known.stream().anyMatch(file -> file.equals(Checksum.of(file.role(), candidate))))) {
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
