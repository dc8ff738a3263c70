package org.smallbatch.data.catalogue;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.text.Spaces;

/** The public datasets: where their files come from, their checksums, terms and credit. */
public record Catalogue(List<Entry> entries) {

    /**
     * A dataset.
     *
     * @param free whether it is fetched without the user asking for it by name
     * @param files of several with one role, the first that is present is used
     */
    public record Entry(String name, boolean free, String terms, String credit, URI home, List<File> files) {}

    /**
     * One file of a dataset.
     *
     * @param role train, dev, test, embeddings, or the class that the file holds
     * @param path within the data folder
     * @param urls to try in turn; none for a file that is used if present but is not published
     * @param member where the download is a zip archive, the name of the file in it
     */
    public record File(String role, String path, long bytes, String sha256, List<URI> urls, Optional<String> member) {

        String fileName() {
            return path.substring(path.lastIndexOf('/') + 1);
        }
    }

    /** The two tables of the project's datasets folder, which the build packs beside this class. */
    public static Catalogue bundled() {
        List<CSVRecord> files = table("files.csv");
        return new Catalogue(table("catalogue.csv").stream()
                .map(row -> new Entry(
                        row.get("name"),
                        row.get("free").equals("yes"),
                        row.get("terms"),
                        row.get("credit"),
                        URI.create(row.get("home")),
                        files.stream()
                                .filter(file -> file.get("name").equals(row.get("name")))
                                .map(Catalogue::file)
                                .toList()))
                .toList());
    }

    private static File file(CSVRecord row) {
        return new File(
                row.get("role"),
                row.get("path"),
                Long.parseLong(row.get("bytes")),
                row.get("sha256"),
                Spaces.split(row.get("url")).stream().map(URI::create).toList(),
                Optional.of(row.get("member")).filter(member -> !member.isEmpty()));
    }

    private static List<CSVRecord> table(String name) {
        CSVFormat format = CSVFormat.DEFAULT.builder().setHeader().get();
        try (InputStream in = Objects.requireNonNull(Catalogue.class.getResourceAsStream(name), name);
                CSVParser parser = CSVParser.parse(in, StandardCharsets.UTF_8, format)) {
            return parser.getRecords();
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
    }

    public Entry entry(String name) {
        return entries.stream()
                .filter(entry -> entry.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new InputException("the catalogue has no " + Phrases.quote(name) + "; it has "
                        + Phrases.list(entries.stream().map(Entry::name).toList())));
    }
}
