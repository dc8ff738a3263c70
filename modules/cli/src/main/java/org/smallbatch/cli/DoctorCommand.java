package org.smallbatch.cli;

import java.util.concurrent.Callable;
import org.smallbatch.base.Phrases;
import org.smallbatch.base.Units;
import org.smallbatch.model.engine.Engine;
import org.smallbatch.model.engine.EngineUnavailableException;
import org.smallbatch.model.engine.Engines;
import org.smallbatch.trainer.card.Card;
import org.smallbatch.trainer.card.CardCheck;
import org.smallbatch.trainer.card.Gap;
import org.smallbatch.trainer.result.Provenance;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

@Command(
        name = "doctor",
        description = "Says what each engine finds here, and checks each graphics card against engine simd."
                + " The exit status is 1 if a card disagrees or fails.",
        sortOptions = false)
final class DoctorCommand implements Callable<Integer> {
    @Mixin
    private EngineOptions engines = new EngineOptions();

    @Mixin
    private Streams streams = new Streams();

    @Override
    public Integer call() {
        var names = engines.names();
        Provenance here = Provenance.here("");
        Runtime runtime = Runtime.getRuntime();
        streams.out()
                .println("smallbatch " + here.smallbatch() + ", Java " + here.java() + ", " + here.system() + ", "
                        + Phrases.count(runtime.availableProcessors(), "core") + ", "
                        + Units.bytes(runtime.maxMemory()) + " of heap");
        CardCheck check = CardCheck.forThisUser();
        boolean sound = true;
        for (String name : names) {
            sound &= examine(name, check);
        }
        return sound ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    /** An engine that cannot run here is no fault, since few machines have them all. */
    private boolean examine(String name, CardCheck check) {
        Engine.Hardware hardware;
        try {
            hardware = Engines.named(name).hardware();
        } catch (EngineUnavailableException absent) {
            streams.out().println(name + ": unavailable: " + absent.getMessage());
            return true;
        }
        streams.out().println(name + ": " + hardware.description());
        hardware.warnings().forEach(warning -> streams.out().println("  warning: " + warning));
        boolean sound = true;
        for (int index = 0; index < hardware.cards().size(); index++) {
            sound &= examine(new Card(Engines.named(name), index), check);
        }
        return sound;
    }

    private boolean examine(Card card, CardCheck check) {
        try {
            Gap worst = check.run(card);
            streams.out().println("  " + CardCheck.verdict(card, worst));
            return worst.isRounding();
        } catch (EngineUnavailableException fault) {
            streams.out().println("  " + fault.getMessage());
            return false;
        }
    }
}
