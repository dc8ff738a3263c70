package org.smallbatch.figures.table;

/**
 * One place in a table. Its parts are plain text, and empty where absent.
 *
 * @param detail small print under the text
 * @param warning what a reader must not miss, such as "2 diverged"
 */
public record Entry(String text, boolean bold, String detail, String warning) {
    public static final Entry BLANK = of("");

    public static Entry of(String text) {
        return new Entry(text, false, "", "");
    }

    public Entry boldIf(boolean condition) {
        return new Entry(text, condition, detail, warning);
    }

    public Entry withDetail(String detail) {
        return new Entry(text, bold, detail, warning);
    }

    public Entry withWarning(String warning) {
        return new Entry(text, bold, detail, warning);
    }

    /** The detail and the warning together. */
    public String smallPrint() {
        return detail.isEmpty() || warning.isEmpty() ? detail + warning : detail + ", " + warning;
    }
}
