package org.smallbatch.report.analysis;

import static org.smallbatch.base.Phrases.quote;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.table.Row;
import org.smallbatch.data.table.Table;
import org.smallbatch.trainer.plan.Axis;
import org.smallbatch.trainer.settings.Choice;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.settings.Names;
import org.smallbatch.trainer.settings.Numbers;
import org.smallbatch.trainer.settings.Setting;

/** Reads a CSV of published values: a row for each figure, with the settings that it belongs to. */
public final class PublishedFile {
    private static final int MOST_ROWS = 10_000;
    private static final String SPLIT = "split";
    private static final String MEAN = "mean";
    private static final String LOW = "low";
    private static final String HIGH = "high";
    private static final String CITATION = "citation";
    private static final List<String> OWN_COLUMNS = List.of(Axis.VARIANT, SPLIT, MEAN, LOW, HIGH, CITATION);
    private static final Pattern DECIMAL_COMMA = Pattern.compile("\\d*,\\d+([eE][+-]?\\d+)?");
    private static final Pattern MAYBE_THOUSANDS = Pattern.compile("[1-9]\\d{0,2},\\d{3}");

    private record Key(List<Choice<?>> settings, Optional<String> variant, ScoreKind split) {}

    private final Path file;
    private final Map<String, Integer> columns = new LinkedHashMap<>();
    private final List<Integer> unnamed = new ArrayList<>();
    private final List<Setting<?>> settings;

    private PublishedFile(Path file, List<String> header) {
        this.file = file;
        for (int i = 0; i < header.size(); i++) {
            if (header.get(i).isEmpty()) {
                unnamed.add(i);
            } else if (columns.put(spelt(header.get(i)), i) != null) {
                throw new InputException(file + " has two columns named " + quote(header.get(i)) + "; keep one");
            }
        }
        for (String needed : List.of(MEAN, CITATION)) {
            if (!columns.containsKey(needed)) {
                throw new InputException(
                        "%s has no column named %s; its columns are %s".formatted(file, needed, Phrases.list(header)));
            }
        }
        columns.keySet().forEach(this::refuseMisspelling);
        settings = KnownSettings.shown().stream()
                .filter(setting -> columns.containsKey(setting.name()))
                .toList();
    }

    /** Other columns are ignored, but one meant for a setting would put figures beside the wrong cells. */
    private void refuseMisspelling(String name) {
        List<String> valid = Stream.concat(
                        OWN_COLUMNS.stream(), KnownSettings.shown().stream().map(Setting::name))
                .toList();
        String nearest = name.equals("lr") ? KnownSettings.LEARNING_RATE.name() : Names.nearest(name, valid);
        boolean near = name.equals("lr")
                || (name.length() > 3 && nearest.startsWith(name))
                || new LevenshteinDistance(name.length() > 5 ? 2 : 1).apply(name, nearest) >= 0;
        if (near && !valid.contains(name)) {
            throw new InputException("%s has a column named %s; did you mean %s? If not, name it note"
                    .formatted(file, quote(name), nearest));
        }
    }

    /** Throws {@link InputException} with the line and the cause. */
    public static Published read(Path file) {
        try (Table table = Table.open(file, StandardCharsets.UTF_8)) {
            return new PublishedFile(file, table.header()).values(table);
        }
    }

    private static String spelt(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[\\h-]+", "_");
    }

    private Published values(Table table) {
        List<Published.Value> values = new ArrayList<>();
        Map<Key, Long> lines = new HashMap<>();
        String citation = "";
        for (Row row = table.next(); row != null; row = table.next()) {
            if (values.size() == MOST_ROWS) {
                throw new InputException(file + " has more than the limit of " + Phrases.number(MOST_ROWS) + " rows");
            }
            citation = cell(row, CITATION).orElse(citation);
            try {
                Published.Value value = value(row, citation);
                Long earlier = lines.put(new Key(value.settings(), value.variant(), value.split()), row.line());
                if (earlier != null) {
                    throw new InputException("line " + earlier
                            + " has the same settings and split; add a column for the setting in which they differ");
                }
                values.add(value);
            } catch (InputException fault) {
                throw InputException.at(file, row.line(), String.valueOf(fault.getMessage()));
            }
        }
        if (values.isEmpty()) {
            throw new InputException(file + " has a header but no rows");
        }
        return new Published(List.copyOf(values));
    }

    private Published.Value value(Row row, String citation) {
        for (int column : unnamed) {
            // pandas and R save row numbers in a first column with no name.
            if (column > 0 && !row.cells().get(column).isEmpty()) {
                throw new InputException("column " + (column + 1) + " holds a value but has no name in the header");
            }
        }
        if (citation.isEmpty()) {
            throw new InputException("citation is empty; say where the figure was published");
        }
        double mean =
                number(row, MEAN).orElseThrow(() -> new InputException("mean is empty; fill it in or drop the row"));
        double low = number(row, LOW).orElse(Double.NaN);
        double high = number(row, HIGH).orElse(Double.NaN);
        if (Double.isNaN(low) != Double.isNaN(high)) {
            throw new InputException("give both low and high, or neither");
        }
        if (low > high) {
            throw new InputException("low is above high");
        }
        List<Choice<?>> choices = new ArrayList<>();
        for (Setting<?> setting : settings) {
            cell(row, setting.name())
                    .ifPresent(text ->
                            choices.add(setting.parse(setting.takesFractions() ? withPoint(text) : text, Path.of(""))));
        }
        ScoreKind split = cell(row, SPLIT).map(PublishedFile::split).orElse(ScoreKind.TEST);
        return new Published.Value(List.copyOf(choices), cell(row, Axis.VARIANT), split, mean, low, high, citation);
    }

    private Optional<String> cell(Row row, String column) {
        return Optional.ofNullable(columns.get(column)).map(row.cells()::get).filter(text -> !text.isEmpty());
    }

    private Optional<Double> number(Row row, String column) {
        return cell(row, column)
                .map(text -> Numbers.real(withPoint(text.replaceFirst("\\h?%$", "")))
                        .orElseThrow(() ->
                                new InputException(column + " must be a number such as 1234.5, not " + quote(text))));
    }

    private static String withPoint(String number) {
        if (MAYBE_THOUSANDS.matcher(number).matches()) {
            throw new InputException("the comma in " + quote(number)
                    + " may mark decimals or thousands; write a point, or leave it out");
        }
        return DECIMAL_COMMA.matcher(number).matches() ? number.replace(',', '.') : number;
    }

    private static ScoreKind split(String text) {
        return Arrays.stream(ScoreKind.values())
                .filter(split ->
                        split.column().equals(spelt(text)) || split.label().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(
                        () -> new InputException("split must be train, dev, test or test_last, not " + quote(text)));
    }
}
