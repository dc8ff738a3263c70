package org.smallbatch.cli;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.smallbatch.api.Experiment;
import org.smallbatch.api.Run;
import org.smallbatch.trainer.sweep.Shard;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that say where and how a sweep runs. */
final class RunFlags {
    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "The run folder. Default: runs/NAME, after the experiment file or else the data.")
    private Optional<Path> out = Optional.empty();

    @Mixin
    private DataOption data = new DataOption();

    @Option(
            names = "--workers",
            paramLabel = "N",
            description = "Trials at a time on the processor. Default: every core, as far as memory allows.")
    private Optional<Integer> workers = Optional.empty();

    @Option(
            names = "--devices",
            paramLabel = "I",
            split = ",",
            description = "The graphics cards to use, counted from 0. Default: all.")
    private List<Integer> devices = List.of();

    @Option(
            names = "--shard",
            paramLabel = "I/N",
            converter = ShardText.class,
            description = "Run share I of N, counted from 0, into a folder that the other shards may share.")
    private Shard shard = Shard.ALL;

    @Option(
            names = "--max-time",
            paramLabel = "TIME",
            converter = TimeText.class,
            description = "Stop cleanly after this long, such as 8h, 90m or 1h30m.")
    private Optional<Duration> maxTime = Optional.empty();

    @Option(
            names = "--checkpoint-every",
            paramLabel = "TIME",
            converter = TimeText.class,
            description = "The least time between a trial's checkpoints. Default: 1m.")
    private Optional<Duration> checkpointEvery = Optional.empty();

    Run applyTo(Experiment experiment) {
        Run run = out.map(experiment::into)
                .orElseGet(experiment::intoDefaultFolder)
                .data(data.folder().root())
                .devices(devices.toArray(Integer[]::new))
                .shard(shard.index(), shard.count());
        workers.ifPresent(run::workers);
        maxTime.ifPresent(run::maxTime);
        checkpointEvery.ifPresent(run::checkpointEvery);
        return run;
    }

    static final class ShardText implements ITypeConverter<Shard> {
        private static final Pattern FORM = Pattern.compile("(\\d{1,9})/(\\d{1,9})");

        @Override
        public Shard convert(String text) {
            Matcher parts = FORM.matcher(text);
            if (!parts.matches() || Integer.parseInt(parts.group(1)) >= Integer.parseInt(parts.group(2))) {
                throw new TypeConversionException("'" + text + "' is not I/N with I from 0 to N - 1, such as 0/8");
            }
            return new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
        }
    }

    static final class TimeText implements ITypeConverter<Duration> {
        private static final String NUMBER = "(\\d{1,7}(?:\\.\\d{1,9})?) ?";
        private static final Pattern FORM =
                Pattern.compile("(?i)(?=.)(?:%1$sd ?)?(?:%1$sh ?)?(?:%1$sm(?:in)? ?)?(?:%1$ss)?".formatted(NUMBER));
        private static final List<Duration> UNITS =
                List.of(Duration.ofDays(1), Duration.ofHours(1), Duration.ofMinutes(1), Duration.ofSeconds(1));

        @Override
        public Duration convert(String text) {
            Matcher parts = FORM.matcher(text);
            if (!parts.matches()) {
                throw new TypeConversionException(
                        "'" + text + "' is not a time with its unit, such as 2d, 8h, 1h30m or 45s");
            }
            double millis = 0;
            for (int unit = 0; unit < UNITS.size(); unit++) {
                millis += Double.parseDouble(Objects.requireNonNullElse(parts.group(unit + 1), "0"))
                        * UNITS.get(unit).toMillis();
            }
            return Duration.ofMillis(Math.round(millis));
        }
    }
}
