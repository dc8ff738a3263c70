package org.smallbatch.cli;

import java.nio.file.Path;
import java.util.Optional;
import org.smallbatch.api.Model;
import org.smallbatch.api.Results;
import org.smallbatch.base.Phrases;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "export",
        description = "Writes a model for PyTorch or Deeplearning4j, or learning curves for TensorBoard.",
        footerHeading = "%nExample:%n",
        footer = "  smallbatch export runs/quickstart --format dl4j --out model.zip")
final class ExportCommand implements Runnable {
    enum Target {
        SAFETENSORS,
        DL4J,
        TENSORBOARD;

        /** As completion offers it. */
        @Override
        public String toString() {
            return Phrases.name(this);
        }
    }

    @Parameters(index = "0", paramLabel = "DIR", description = "The run folder or, for a model, a trial's folder.")
    private Path folder = Path.of("");

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "TRIAL",
            description = "A trial's id, or the start of it. Default: the best model on dev, or every trial's curves.")
    private Optional<String> trial = Optional.empty();

    @Option(
            names = "--format",
            required = true,
            paramLabel = "FORMAT",
            description = "safetensors, dl4j or tensorboard.")
    private Target format = Target.SAFETENSORS;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "PATH",
            description = "The file to write, or for tensorboard the folder.")
    private Path out = Path.of("");

    @Mixin
    private Streams streams = new Streams();

    @Override
    public void run() {
        if (format == Target.TENSORBOARD) {
            int written = Results.read(folder).exportTensorBoard(out, trial);
            streams.err().println("wrote the curves of " + Phrases.count(written, "trial") + " to " + out);
            return;
        }
        try (Model model = ModelArgument.load(folder, trial, streams.err())) {
            model.export(Phrases.name(format), out);
        }
        streams.err().println("wrote " + out);
    }
}
