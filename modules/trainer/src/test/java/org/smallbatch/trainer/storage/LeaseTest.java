package org.smallbatch.trainer.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LeaseTest {
    @TempDir
    Path folder;

    @Test
    void itIsHeldUntilClosed() throws IOException {
        try (Lease unused = Lease.tryTake(folder).orElseThrow()) {
            assertThat(Lease.tryTake(folder)).isEmpty();
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void anotherMachinesIsHeldUntilItIsNoLongerRenewed() throws IOException {
        Path other = Files.createFile(folder.resolve("lease-elsewhere-17"));
        assertThat(Lease.tryTake(folder)).isEmpty();

        assertThat(other.toFile().setLastModified(System.currentTimeMillis() - Lease.LIFE.toMillis() - 1000))
                .isTrue();

        Lease.tryTake(folder).orElseThrow().close();
        assertThat(folder).isEmptyDirectory();
    }
}
