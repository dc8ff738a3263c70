package org.smallbatch.trainer.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnnouncementsTest {
    @Test
    void eachProcessHearsTheOthersAndStatusWaitsForTheLast(@TempDir Path path) {
        var folder = new RunFolder(path);
        var first = new Announcements(folder);
        var second = new Announcements(folder);
        first.announce("all", 2, Optional.of(Duration.ofHours(1)));
        second.announce("all", 3, Optional.of(Duration.ofHours(2)));

        assertThat(first.others()).singleElement().returns(3, Announcements.Announcement::running);
        assertThat(new Announcements(folder).timeLeft().orElseThrow())
                .isCloseTo(Duration.ofHours(2), Duration.ofMinutes(1));
        second.withdraw();
        assertThat(first.others()).isEmpty();
    }
}
