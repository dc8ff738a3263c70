package org.smallbatch.cli;

import static org.smallbatch.trainer.settings.KnownSettings.ENCODING;
import static org.smallbatch.trainer.settings.KnownSettings.FORMAT;
import static org.smallbatch.trainer.settings.KnownSettings.TEXT_COLUMN;
import static org.smallbatch.trainer.settings.KnownSettings.TOKENIZER;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import org.smallbatch.api.Model;
import org.smallbatch.api.Prediction;
import org.smallbatch.base.InputException;
import org.smallbatch.data.Format;
import org.smallbatch.data.Task;
import org.smallbatch.data.read.Texts;
import org.smallbatch.data.text.TextLines;
import org.smallbatch.trainer.settings.KnownSettings;
import org.smallbatch.trainer.settings.Setting;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "predict",
        description = "Runs a trained model on raw texts, one a line or in a table, and prints a line of JSON for each:"
                + " label and probabilities, tags and spans, or perplexity.",
        footerHeading = "%nExample:%n",
        footer = "  echo 'the film is not dull' | smallbatch predict runs/quickstart")
final class PredictCommand implements Runnable {
    private static final ObjectMapper JSON =
            new ObjectMapper().setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE);
    private static final String AS_GIVEN = "whitespace";

    @Parameters(
            index = "0",
            paramLabel = "MODEL",
            description = "A trial's folder or its model.safetensors. A run folder means its best model on dev.")
    private Path model = Path.of("");

    @Parameters(index = "1", arity = "0..1", paramLabel = "FILE", description = "The texts. Default: standard input.")
    private Optional<Path> file = Optional.empty();

    @Option(names = "--encoding", paramLabel = "NAME", description = "The encoding of the texts. Default: UTF-8.")
    private String encoding = "UTF-8";

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description =
                    "As the format setting; text is one text a line. Default: for FILE as in training, and else text.")
    private Optional<String> format = Optional.empty();

    @Option(
            names = "--text-column",
            paramLabel = "NAME",
            description = "The text_column of a table. Default: as in training.")
    private Optional<String> textColumn = Optional.empty();

    @Option(
            names = "--tokenizer",
            paramLabel = AS_GIVEN,
            description = "Keep the tokens as given. Default: split each text as the training data was split.")
    private Optional<String> tokenizer = Optional.empty();

    @Mixin
    private Streams streams = new Streams();

    @Override
    public void run() {
        Charset charset = ENCODING.parse(encoding, Path.of("")).value().orElseThrow();
        Optional<Path> named = file.filter(path -> !path.toString().equals("-"));
        Optional<Format> given =
                format.flatMap(name -> FORMAT.parse(name, Path.of("")).value());
        if (tokenizer.filter(name -> !name.equalsIgnoreCase(AS_GIVEN)).isPresent()) {
            throw new InputException("--tokenizer must be whitespace, not '" + tokenizer.get()
                    + "'; leave it out to split texts as in training");
        }
        try (Model loaded = ModelArgument.load(model, Optional.empty(), streams.err())) {
            Task task = trained(loaded, KnownSettings.TASK).orElseThrow();
            Set<String> classes = task == Task.CLASSIFICATION && loaded.predict("") instanceof Prediction.Label any
                    ? any.probabilities().keySet()
                    : Set.of();
            Format layout = given.or(() ->
                            named.map(path -> Texts.formatOf(path, charset, task, trained(loaded, FORMAT), classes)))
                    .orElse(Format.TEXT);
            if (layout == Format.TEXT && textColumn.isPresent()) {
                throw new InputException("--text-column needs a table; set --format to csv, tsv or jsonl");
            }
            if (given.isEmpty() && layout != named.flatMap(Format::byExtension).orElse(Format.TEXT)) {
                streams.err().println("reading with --format " + layout.spelling() + ", judged by the first lines");
            }
            Texts texts = new Texts(layout, charset, textColumn.or(() -> trained(loaded, TEXT_COLUMN)), task);
            ObjLongConsumer<Texts.Text> answer = (text, line) -> {
                ObjectNode fields = JSON.createObjectNode();
                // Headers, blank rows and quoted line breaks put the output out of step with the file.
                if (layout != Format.TEXT) {
                    fields.put("line", line);
                }
                print(fields.setAll(json(predict(loaded, text))));
            };
            named.ifPresentOrElse(
                    path -> texts.read(path, answer),
                    () -> texts.read(TextLines.of(System.in, "standard input", charset), answer));
        }
    }

    private static <T> Optional<T> trained(Model loaded, Setting<T> setting) {
        return loaded.setting(setting.name())
                .flatMap(text -> setting.parse(text, Path.of("")).value());
    }

    private Prediction predict(Model loaded, Texts.Text text) {
        if (text instanceof Texts.Tokens given
                && loaded.setting(TOKENIZER.name()).equals(Optional.of(AS_GIVEN))) {
            return loaded.predictTokens(given.words());
        }
        return tokenizer.isPresent() ? loaded.predictSpaced(text.text()) : loaded.predict(text.text());
    }

    private void print(ObjectNode fields) {
        streams.out().println(fields);
        if (streams.out().checkError()) {
            throw new UncheckedIOException("standard output is closed or full", new IOException());
        }
    }

    /** JSON has no NaN. */
    private static ObjectNode json(Prediction prediction) {
        ObjectNode fields = JSON.valueToTree(prediction);
        if (prediction instanceof Prediction.Perplexity text && !Double.isFinite(text.perplexity())) {
            fields.putNull("perplexity");
        }
        return fields;
    }
}
