package org.smallbatch.data;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.smallbatch.base.Phrases;

/** How a file holds its examples. */
public enum Format {
    CSV,
    TSV,
    JSONL,
    PARQUET,
    LABEL_FIRST,
    LABEL_LAST,
    TREES,
    CONLL,
    TEXT;

    /** The format that a file's name claims, packed or not. */
    public static Optional<Format> byExtension(Path file) {
        String name = unpackedName(file).toLowerCase(Locale.ROOT);
        return switch (name.substring(Math.max(0, name.lastIndexOf('.')))) {
            case ".csv" -> Optional.of(CSV);
            case ".tsv", ".tab" -> Optional.of(TSV);
            case ".jsonl", ".ndjson", ".json" -> Optional.of(JSONL);
            case ".parquet" -> Optional.of(PARQUET);
            case ".conll", ".conllu", ".iob", ".iob2", ".bio", ".bioes" -> Optional.of(CONLL);
            case ".trees" -> Optional.of(TREES);
            default -> Optional.empty();
        };
    }

    public static String unpackedName(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("(?i)\\.(gz|bz2|xz)$", "");
    }

    /** Empty for a table, which may hold any task. */
    public Optional<Task> task() {
        return switch (this) {
            case CSV, TSV, JSONL, PARQUET -> Optional.empty();
            case LABEL_FIRST, LABEL_LAST, TREES -> Optional.of(Task.CLASSIFICATION);
            case CONLL -> Optional.of(Task.TAGGING);
            case TEXT -> Optional.of(Task.LANGUAGE_MODELLING);
        };
    }

    /** As the {@code format} setting spells it. */
    public String spelling() {
        return Phrases.name(this).replace('_', '-');
    }
}
