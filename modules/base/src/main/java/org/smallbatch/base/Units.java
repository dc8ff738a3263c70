package org.smallbatch.base;

import java.time.Duration;
import java.util.Locale;

/** Sizes and times as people say them. */
public final class Units {
    private static final double MIB = 1 << 20;

    private Units() {}

    public static String bytes(long bytes) {
        return bytes < 1000 * MIB
                ? String.format(Locale.ROOT, "%.0f MiB", Math.ceil(bytes / MIB))
                : String.format(Locale.ROOT, "%,.1f GiB", bytes / MIB / 1024);
    }

    public static String time(Duration time) {
        if (time.toHours() >= 48) {
            return time.toDays() + " d " + time.toHoursPart() + " h";
        }
        if (time.toHours() > 0) {
            return time.toHours() + " h " + time.toMinutesPart() + " min";
        }
        return (time.toMinutes() > 0 ? time.toMinutes() + " min " : "") + time.toSecondsPart() + " s";
    }

    public static Duration seconds(double seconds) {
        return Duration.ofSeconds(Math.round(Math.min(seconds, 1e12)));
    }
}
