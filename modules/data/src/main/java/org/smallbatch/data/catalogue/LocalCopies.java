package org.smallbatch.data.catalogue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.smallbatch.base.Checksum;
import org.smallbatch.base.InputException;
import org.smallbatch.base.Phrases;
import org.smallbatch.data.DataFolder;
import org.smallbatch.data.catalogue.Catalogue.Entry;
import org.smallbatch.data.catalogue.Catalogue.File;

/** The catalogue's datasets as they stand in one data folder. */
public final class LocalCopies {
    private static final String OFFLINE = "SMALLBATCH_OFFLINE";

    private final Catalogue catalogue;
    private final Path root;
    private final boolean offline;
    private final Downloader downloader;

    /** Where a file of the catalogue is, or belongs. */
    public record Copy(File file, Path path) {

        public boolean isPresent() {
            return Files.isRegularFile(path);
        }

        public boolean isSame(Checksum actual) {
            return actual.sha256().equals(file.sha256());
        }

        public void warnUnlessSame(Checksum actual, Consumer<String> notes) {
            if (!isSame(actual)) {
                notes.accept("warning: " + path + " has another checksum than the catalogue's copy; it is used as it"
                        + " is, and scores may differ from published ones");
            }
        }
    }

    LocalCopies(Catalogue catalogue, Path root, boolean offline, Downloader downloader) {
        this.catalogue = catalogue;
        this.root = root;
        this.offline = offline;
        this.downloader = downloader;
    }

    public static LocalCopies of(DataFolder folder) {
        String offline = System.getenv().getOrDefault(OFFLINE, "");
        return new LocalCopies(
                Catalogue.bundled(),
                folder.root(),
                !offline.isEmpty() && !offline.equals("0"),
                new Downloader(Duration.ofSeconds(1), Duration.ofSeconds(30), new Proxies(System::getenv)));
    }

    public Catalogue catalogue() {
        return catalogue;
    }

    /** A copy for each role: the first that is present or, if none is, the first listed. */
    public List<Copy> copies(Entry entry) {
        return entry.files().stream()
                .map(File::role)
                .distinct()
                .map(role -> {
                    List<Copy> choices = entry.files().stream()
                            .filter(file -> file.role().equals(role))
                            .map(file -> new Copy(file, root.resolve(file.path())))
                            .toList();
                    return choices.stream().filter(Copy::isPresent).findFirst().orElse(choices.get(0));
                })
                .toList();
    }

    /** The dataset's files, fetching missing ones if that needs nobody's consent. */
    public List<Copy> obtain(String name, Consumer<String> notes) {
        Entry entry = catalogue.entry(name);
        if (!missing(entry).isEmpty()) {
            String absent = entry.name() + " is not in " + root;
            String command = "\nTo download it, " + (offline ? "unset " + OFFLINE + " and " : "")
                    + "run: smallbatch data fetch " + entry.name() + " --data "
                    + Phrases.shellWord(root.toString()) + "\nOr put";
            if (!entry.free()) {
                throw new InputException(absent + ", and is not fetched unasked because of its terms.\n" + terms(entry)
                        + command + whatGoesWhere(entry));
            }
            if (offline) {
                throw new InputException(absent + ", and " + OFFLINE + " is set." + command + whatGoesWhere(entry));
            }
            try {
                fetch(entry, Optional.empty(), notes);
            } catch (UncheckedIOException fault) {
                throw new InputException(absent + ", and " + fault.getMessage(), fault);
            }
        }
        return copies(entry);
    }

    /**
     * Downloads the files that are missing, and never replaces one.
     *
     * @param mirror a server laid out like a data folder, to use in place of the catalogue's links
     */
    public void fetch(Entry entry, Optional<URI> mirror, Consumer<String> notes) {
        notes.accept(entry.name() + ": " + terms(entry));
        if (offline && mirror.isEmpty() && !missing(entry).isEmpty()) {
            throw new InputException(OFFLINE + " is set; unset it to download " + entry.name() + ", or give --mirror");
        }
        for (Copy copy : missing(entry)) {
            File file = copy.file();
            Iterator<URI> urls = mirror.map(
                            base -> List.of(URI.create(base.toString().replaceFirst("/*$", "/") + file.path())))
                    .orElse(file.urls())
                    .iterator();
            while (!copy.isPresent()) {
                URI url = urls.next();
                try {
                    downloader.download(url, mirror.isPresent() ? Optional.empty() : file.member(), copy, notes);
                } catch (IOException fault) {
                    String failure = "could not fetch " + url + ": " + fault.getMessage();
                    if (!urls.hasNext() || Thread.currentThread().isInterrupted()) {
                        throw new UncheckedIOException(failure + "\nTry again, or put" + whatGoesWhere(entry), fault);
                    }
                    notes.accept(failure);
                }
            }
        }
    }

    private List<Copy> missing(Entry entry) {
        return copies(entry).stream().filter(copy -> !copy.isPresent()).toList();
    }

    private static String terms(Entry entry) {
        return "Terms: " + entry.terms() + ". Credit: " + entry.credit() + ".";
    }

    private String whatGoesWhere(Entry entry) {
        return " your own copy (from " + entry.home() + ") here, or name its folder with --data:"
                + missing(entry).stream().map(copy -> "\n  " + copy.path()).collect(Collectors.joining());
    }
}
