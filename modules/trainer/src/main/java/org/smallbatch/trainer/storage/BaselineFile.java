package org.smallbatch.trainer.storage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.smallbatch.base.AtomicFile;
import org.smallbatch.trainer.plan.Cell;
import org.smallbatch.trainer.plan.Plan;
import org.smallbatch.trainer.plan.TrialId;
import org.smallbatch.trainer.result.Baseline;
import org.smallbatch.trainer.settings.Settings;

/** baselines.json, so that a report needs no data. One trial id means one body of data, so what is there stays true. */
public record BaselineFile(RunFolder folder) {
    private record Data(List<Optional<?>> settings, int repeat) {}

    private record Entry(TrialId trial, List<Baseline> baselines) {}

    private Path path() {
        return folder.path().resolve("trials").resolve("baselines.json");
    }

    /** By trial. None if the file is missing or damaged: the next run writes it again. */
    Map<TrialId, List<Baseline>> read() {
        Map<TrialId, List<Baseline>> known = new LinkedHashMap<>();
        try {
            Stream.ofNullable(Json.MAPPER.readValue(path().toFile(), Entry[].class))
                    .flatMap(Arrays::stream)
                    .filter(Objects::nonNull)
                    .forEach(entry -> known.put(entry.trial, entry.baselines));
            return known;
        } catch (IOException missingOrDamaged) {
            return Map.of();
        }
    }

    /** Adds those of each cell's first candidate, in each repeat. */
    public void complete(Plan plan, BiFunction<Settings, Integer, List<Baseline>> measure) {
        Map<TrialId, List<Baseline>> known = new LinkedHashMap<>(read());
        int before = known.size();
        Map<Data, List<Baseline>> byData = new HashMap<>();
        for (Cell cell : plan.cells()) {
            Settings settings = cell.first().settings();
            for (int repeat = 0; repeat < plan.repeats(); repeat++) {
                var data = new Data(
                        Baseline.SETTINGS.stream()
                                .<Optional<?>>map(settings::find)
                                .toList(),
                        repeat);
                byData.putIfAbsent(
                        data,
                        known.computeIfAbsent(
                                cell.first().trials().get(repeat),
                                id -> byData.containsKey(data)
                                        ? byData.get(data)
                                        : measure.apply(settings, data.repeat)));
            }
        }
        if (known.size() > before) {
            AtomicFile.write(
                    path(),
                    Json.text(known.entrySet().stream()
                            .map(entry -> new Entry(entry.getKey(), entry.getValue()))
                            .toList()));
        }
    }
}
