package org.smallbatch.trainer.experiment;

import java.util.List;
import org.smallbatch.trainer.settings.Choice;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.settings.Setting;

/** What an experiment says of one setting. */
public sealed interface Mention {

    Setting<?> setting();

    /** Starts a message about it: its file and line, or nothing on the command line. */
    String origin();

    /** Those that it lists; none for a range or a search. */
    default List<Choice<?>> values() {
        return List.of();
    }

    record Fixed(Choice<?> choice, String origin) implements Mention {
        @Override
        public List<Choice<?>> values() {
            return List.of(choice);
        }

        @Override
        public Setting<?> setting() {
            return choice.setting();
        }
    }

    /** Each value is a cell of the table. */
    record Swept(Setting<?> setting, List<Choice<?>> values, String origin) implements Mention {}

    /** Each value is tried, and the best on dev is reported. */
    record Tuned(Setting<?> setting, List<Choice<?>> values, String origin) implements Mention {}

    /** The rate is searched until the best on dev has a worse one on each side. */
    record Searched(String origin) implements Mention {
        public static final String AUTO = "auto";

        @Override
        public Setting<?> setting() {
            return KnownSettings.LEARNING_RATE;
        }

        public static boolean isSpelled(Setting<?> setting, String text) {
            return setting.equals(KnownSettings.LEARNING_RATE) && text.equalsIgnoreCase(AUTO);
        }
    }

    /** Tuned by random search between two bounds. */
    record Sampled(Setting<?> setting, double low, double high, boolean logarithmic, int samples, String origin)
            implements Mention {}
}
