package org.smallbatch.trainer.settings;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the name that a misspelling meant. */
public final class Names {
    private Names() {}

    public static String nearest(String typed, Collection<String> valid) {
        String start = typed.substring(0, Math.min(typed.length(), 100)).toLowerCase(Locale.ROOT);
        LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
        // A name that holds what was typed ("batch" in batch_size) is nearer than its edit distance says.
        return valid.stream()
                .min(Comparator.comparingInt(
                        name -> start.length() > 3 && name.contains(start) ? 1 : distance.apply(start, name)))
                .orElseThrow();
    }
}
