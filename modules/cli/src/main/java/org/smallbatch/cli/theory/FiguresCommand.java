package org.smallbatch.cli.theory;

import java.util.List;
import java.util.stream.Stream;
import org.smallbatch.studies.Study;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "figures",
        description = "Runs every command below but fit, at its defaults, and writes one page.",
        showDefaultValues = true,
        sortOptions = false,
        abbreviateSynopsis = true)
final class FiguresCommand extends PageCommand {
    @Override
    List<Study> studies() {
        return Stream.of(
                        new ShrinkageCommand(),
                        new RiskCommand(),
                        new BoundsCommand(),
                        new DiscretizationCommand(),
                        new DepthCommand(),
                        new FactorizationCommand(),
                        new SgdCommand(),
                        new MoonsCommand())
                .flatMap(command -> CommandLine.populateCommand(command).studies().stream())
                .toList();
    }

    @Override
    String stems() {
        return "index|"
                + String.join(
                        "|",
                        spec.parent().subcommands().keySet().stream()
                                .filter(name -> !List.of("fit", "figures").contains(name))
                                .toList());
    }
}
