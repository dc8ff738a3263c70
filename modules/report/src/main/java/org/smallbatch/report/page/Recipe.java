package org.smallbatch.report.page;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.smallbatch.base.Phrases;
import org.smallbatch.trainer.experiment.Mention;
import org.smallbatch.trainer.plan.Axis;
import org.smallbatch.trainer.plan.Cell;
import org.smallbatch.trainer.plan.Plan;
import org.smallbatch.trainer.plan.RateChoice;
import org.smallbatch.trainer.result.Provenance;
import org.smallbatch.trainer.result.RunResults;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.settings.Setting;

/** What a reader who has the page alone needs to run the experiment again. */
public record Recipe(String command, List<Fact> settings, List<Fact> checksums, List<Fact> versions) {
    private static final int MOST_VALUES = 40;

    /** A line of a definition list. */
    public record Fact(String name, String value) {}

    static Recipe of(RunResults results) {
        Plan plan = results.plan();
        List<Fact> settings = new ArrayList<>(List.of(new Fact("repeats", String.valueOf(plan.repeats()))));
        for (Setting<?> setting : KnownSettings.shown()) {
            String values = values(plan, setting);
            if (setting.changesResults() && !values.equals(Axis.UNUSED)) {
                settings.add(new Fact(setting.name(), values));
            }
        }
        List<Fact> checksums = plan.checksums().stream()
                .map(file -> new Fact(file.name() + " (" + file.role() + ")", file.sha256()))
                .toList();
        List<Fact> versions = results.trials().stream()
                .flatMap(trial -> results.record(trial.id()).stream())
                .collect(Collectors.groupingBy(trial -> text(trial.provenance()), TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(machine -> new Fact(Phrases.count(machine.getValue(), "trial"), machine.getKey()))
                .toList();
        return new Recipe(plan.command(), settings, checksums, versions);
    }

    /** By variant, where variants differ in them. */
    private static String values(Plan plan, Setting<?> setting) {
        Map<String, Set<String>> byVariant = new LinkedHashMap<>();
        for (Cell cell : plan.cells()) {
            Set<String> values = byVariant.computeIfAbsent(cell.variant().orElse(""), variant -> new LinkedHashSet<>());
            boolean searched = setting.equals(KnownSettings.LEARNING_RATE) && cell.rateChoice() == RateChoice.SEARCHED;
            cell.candidates()
                    .forEach(candidate -> values.add(
                            searched
                                    ? Mention.Searched.AUTO
                                    : candidate.settings().text(setting).orElse(Axis.UNUSED)));
        }
        if (Set.copyOf(byVariant.values()).size() == 1) {
            return listed(byVariant.values().iterator().next());
        }
        return byVariant.entrySet().stream()
                .map(variant -> variant.getKey() + ": " + listed(variant.getValue()))
                .collect(Collectors.joining("; "));
    }

    private static String listed(Set<String> values) {
        String more =
                values.size() > MOST_VALUES ? " and " + Phrases.number(values.size() - MOST_VALUES) + " more" : "";
        return values.stream().limit(MOST_VALUES).collect(Collectors.joining(", ")) + more;
    }

    private static String text(Provenance ran) {
        return "smallbatch %s, Java %s, %s, %s".formatted(ran.smallbatch(), ran.java(), ran.system(), ran.hardware());
    }
}
