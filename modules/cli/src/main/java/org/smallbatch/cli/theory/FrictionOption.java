package org.smallbatch.cli.theory;

import com.google.common.primitives.Doubles;
import org.smallbatch.base.InputException;
import org.smallbatch.theory.Friction;
import picocli.CommandLine.Option;

/** The friction of momentum flow. */
final class FrictionOption {
    @Option(
            names = "--friction",
            paramLabel = "RULE:V",
            defaultValue = "offset:0.001",
            description =
                    "The friction mu on an eigenvalue s: offset:V is 2 sqrt(s) + V, ratio:V is 2 sqrt(s) V, and scalar:V is V.")
    String text = "";

    Friction friction() {
        for (Friction.Rule rule : Friction.Rule.values()) {
            String prefix = rule.name() + ":";
            if (text.regionMatches(true, 0, prefix, 0, prefix.length())) {
                Double value = Doubles.tryParse(text.substring(prefix.length()).strip());
                if (value != null) {
                    return new Friction(rule, Flags.nonNegative("the value of --friction", value));
                }
            }
        }
        throw new InputException(
                "--friction must be a rule and a number, such as offset:0.001, ratio:1 or scalar:2, not " + text);
    }
}
