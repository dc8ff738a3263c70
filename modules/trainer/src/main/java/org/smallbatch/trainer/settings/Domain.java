package org.smallbatch.trainer.settings;

import com.google.common.base.Splitter;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.smallbatch.base.Phrases;

/**
 * The values that a setting takes.
 *
 * @param expects completes "must be ..."
 * @param parser from text, and the folder that paths are relative to; empty if the text is no such value
 * @param formatter gives equal values equal text, which the parser reads back
 */
record Domain<T>(String expects, BiFunction<String, Path, Optional<T>> parser, Function<T, String> formatter) {

    static <T> Domain<T> of(String expects, Function<String, Optional<T>> parser, Function<T, String> formatter) {
        return new Domain<>(expects, (text, base) -> parser.apply(text), formatter);
    }

    static Domain<Double> real(String range, DoublePredicate within) {
        return of("a number " + range, text -> Numbers.real(text).filter(within::test), Numbers::text);
    }

    static Domain<Double> positive() {
        return real("above 0", x -> x > 0);
    }

    static Domain<Long> whole(long min, long max) {
        return of(
                String.format(Locale.ROOT, "a whole number from %,d to %,d", min, max),
                text -> Numbers.whole(text, min, max),
                String::valueOf);
    }

    static Domain<Integer> count(int min, int max) {
        return of(whole(min, max).expects, text -> Numbers.whole(text, min, max).map(Long::intValue), String::valueOf);
    }

    static Domain<List<Integer>> counts(int longest, int max) {
        return of(
                "a list of up to " + longest + " whole numbers from 1 to " + max + ", such as [3,4,5]",
                text -> {
                    List<String> items = Splitter.on(',').trimResults().splitToList(text.replaceAll("^\\[|]$", ""));
                    List<Integer> values = items.stream()
                            .flatMap(item -> Numbers.whole(item, 1, max).stream())
                            .map(Long::intValue)
                            .toList();
                    return Optional.of(values).filter(list -> list.size() == items.size() && list.size() <= longest);
                },
                values -> values.stream().map(String::valueOf).collect(Collectors.joining(",", "[", "]")));
    }

    static Domain<Boolean> flag() {
        return of(
                "true or false",
                text -> switch (text.toLowerCase(Locale.ROOT)) {
                    case "true", "yes", "on" -> Optional.of(true);
                    case "false", "no", "off" -> Optional.of(false);
                    default -> Optional.empty();
                },
                String::valueOf);
    }

    /** An enum's constants in lower case, with {@code joiner} between words. Either joiner is read. */
    static <E extends Enum<E>> Domain<E> oneOf(E[] constants, char joiner) {
        Function<E, String> spelling = constant -> Phrases.name(constant).replace('_', joiner);
        return of(
                Arrays.stream(constants).map(spelling).collect(Collectors.joining(", ", "one of ", "")),
                text -> Arrays.stream(constants)
                        .filter(constant -> constant.name().equalsIgnoreCase(text.replace('-', '_')))
                        .findFirst(),
                spelling);
    }

    static <E extends Enum<E>> Domain<E> oneOf(E[] constants) {
        return oneOf(constants, '_');
    }

    static Domain<String> text(String expects) {
        return of(expects, Optional::of, Function.identity());
    }

    static Domain<Path> file() {
        return new Domain<>("a path", Domain::parsePath, Path::toString);
    }

    static Optional<Path> parsePath(String text, Path base) {
        // A shell leaves the tilde alone in key=~/file, and YAML always does.
        String path = text.startsWith("~/") ? System.getProperty("user.home") + text.substring(1) : text;
        return Optional.of(base.resolve(path).toAbsolutePath().normalize());
    }

    static Domain<Charset> charset() {
        return of(
                "an encoding such as UTF-8, windows-1252 or UTF-16",
                text -> Optional.of(Charset.forName(text.replaceFirst("(?i)^latin-", "latin"))),
                Charset::name);
    }
}
