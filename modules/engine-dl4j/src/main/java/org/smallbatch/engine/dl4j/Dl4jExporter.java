package org.smallbatch.engine.dl4j;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.ZipFile;
import org.smallbatch.base.AtomicFile;
import org.smallbatch.base.InputException;
import org.smallbatch.model.Layer;
import org.smallbatch.model.Parameters;
import org.smallbatch.model.engine.Exporter;

/** Writes a zip that plain Deeplearning4j restores with {@code ModelSerializer}. This class loads without ND4J. */
public final class Dl4jExporter implements Exporter {
    @Override
    public String format() {
        return "dl4j";
    }

    @Override
    public boolean wrote(Path file) {
        try (var zip = new ZipFile(file.toFile())) {
            return zip.getEntry("objects/vocabulary") != null && zip.getEntry("objects/labels") != null;
        } catch (IOException noZip) {
            return false;
        }
    }

    @Override
    public void write(Parameters parameters, List<String> vocabulary, List<String> labels, Path out) {
        if (parameters.network().has(Layer.Block.class)) {
            throw new InputException(
                    "Deeplearning4j has no stock layers for a Transformer; export it with --format safetensors");
        }
        Backend.start();
        Path partial = out.resolveSibling("." + out.getFileName() + "."
                + Long.toHexString(ThreadLocalRandom.current().nextLong()) + AtomicFile.PARTIAL_SUFFIX);
        try {
            try {
                ModelZip.write(parameters, vocabulary, labels, partial.toFile());
                Files.move(partial, out, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(partial);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write " + out, e);
        }
    }
}
