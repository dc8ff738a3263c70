package org.smallbatch.data.read;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;
import org.smallbatch.data.read.Table.Row;

/** Rows quoted as RFC 4180 has it. Quoting is strict, so that a stray quote is an error and swallows nothing. */
final class CsvParser implements RowParser {
    private final Lookahead lines;
    private final long linesBefore;
    private final CSVParser parser;
    private final Iterator<CSVRecord> records;

    CsvParser(Lookahead lines, char separator) {
        this.lines = lines;
        this.linesBefore = lines.taken();
        try {
            this.parser = CSVFormat.RFC4180
                    .builder()
                    .setDelimiter(separator)
                    .setIgnoreSurroundingSpaces(true)
                    .get()
                    .parse(lines);
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
        this.records = parser.iterator();
    }

    @Override
    public @Nullable Row next() {
        long line = linesBefore + parser.getCurrentLineNumber() + 1;
        lines.startRecord(line);
        try {
            return records.hasNext() ? new Row(line, records.next().toList()) : null;
        } catch (UncheckedIOException badQuoting) {
            throw lines.fault(
                    line,
                    "a quote is not closed, or text follows the closing quote; put the whole cell in quotes and"
                            + " write each quote inside it twice");
        }
    }
}
