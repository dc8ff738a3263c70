package org.smallbatch.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.smallbatch.base.OutputFolder;

class BrowserTest {
    /** Uses the page as a reader would, and notes what it sees. Chromium's narrowest window is wider than a phone. */
    private static final String READER = """
            <script>
            const seen = [];
            const table = document.getElementById("trial-table");
            const heading = (name) => [...table.tHead.rows[0].cells].find((cell) => cell.textContent === name);
            const first = (name) => table.tBodies[0].rows[0].cells[heading(name).cellIndex].textContent;
            const count = () => document.getElementById("trial-count").textContent;
            seen.push(count());
            for (const name of ["test", "test", "batch size", "batch size"]) {
              heading(name).firstChild.click();
              seen.push(first(name));
            }
            document.getElementById("trial-more").click();
            seen.push(count());
            const filter = document.getElementById("trial-filter");
            filter.value = "Diverged batch_size=10";
            filter.dispatchEvent(new Event("input"));
            seen.push(count());
            document.body.style.width = "360px";
            seen.push("width " + document.body.scrollWidth);
            seen.push("loads " + document.querySelectorAll("[src], link:not([href^='data:'])").length);
            document.title = seen.join("|");
            </script>
            """;

    @Test
    void fiveThousandTrialsSortFilterAndFitAPhone(@TempDir Path folder) throws Exception {
        Sweep.of("batch_size=2,5,10,35,100", "dropout=0,0.2", "repeats=500")
                .report(trial -> trial.repeat() == 7 ? Sweep.DIVERGED : Sweep.done(9 + trial.repeat() / 10.0))
                .write(new OutputFolder(folder, note -> {}));
        Path page = Files.writeString(
                folder.resolve("read.html"),
                Files.readString(folder.resolve("report.html")).replace("</body>", READER + "</body>"));

        String dom = Programs.run(
                folder,
                List.of(
                        "chromium",
                        "--headless",
                        "--no-sandbox",
                        "--disable-gpu",
                        "--disable-background-networking",
                        "--host-resolver-rules=MAP * ~NOTFOUND",
                        "--user-data-dir=" + folder.resolve("profile"),
                        "--window-size=500,800",
                        "--dump-dom",
                        page.toUri().toString()));

        assertThat(StringUtils.substringBetween(dom, "<title>", "</title>"))
                .isEqualTo("25 of 5,000 shown|9.00|58.90|2|100|100 of 5,000 shown|2 of 2 shown|width 360|loads 0");
    }
}
