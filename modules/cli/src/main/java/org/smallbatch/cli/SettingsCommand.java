package org.smallbatch.cli;

import java.util.Locale;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.settings.Scope;
import org.smallbatch.trainer.settings.Setting;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "settings", description = "Lists every setting with its values and default.")
final class SettingsCommand implements Runnable {
    @Mixin
    private Streams streams = new Streams();

    @Override
    public void run() {
        for (Setting<?> setting : KnownSettings.shown()) {
            String scope = setting.scope() == Scope.EVERY_TRIAL
                    ? ""
                    : " Only for " + setting.scope().description() + ".";
            streams.out()
                    .printf(
                            Locale.ROOT,
                            "%-19s default: %s%n    %s%s%n    Takes %s.%n",
                            setting.name(),
                            setting.defaultNote(),
                            setting.meaning(),
                            scope,
                            setting.expects());
        }
    }
}
