package org.smallbatch.figures;

import com.google.common.io.Resources;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.smallbatch.figures.table.TextTable;

/** HTML from the modules' templates in src/main/jte, which the build compiles and which escape all that they print. */
public final class Page {
    private static final TemplateEngine TEMPLATES =
            TemplateEngine.createPrecompiled(null, ContentType.Html, Page.class.getClassLoader());

    private Page() {}

    /** A whole page, whose body is a template such as {@code "report.jte"} with the one parameter {@code page}. */
    public static String of(String title, String template, Object page) {
        return render("page.jte", Map.of("title", title, "body", render(template, Map.of("page", page))));
    }

    public static String table(TextTable table) {
        return render("table.jte", Map.of("table", table));
    }

    /** Set several side by side in {@code <div class="figures">}. */
    public static String figure(String svg, String caption) {
        return render("figure.jte", Map.of("svg", svg, "caption", caption));
    }

    private static String render(String template, Map<String, Object> parameters) {
        var html = new StringOutput();
        TEMPLATES.render(template, parameters, html);
        return html.toString();
    }

    /** A style sheet or script that lies beside a class, to set inside a page so that it works offline. */
    public static String asset(Class<?> beside, String name) {
        try {
            return Resources.toString(Resources.getResource(beside, name), StandardCharsets.UTF_8);
        } catch (IOException broken) {
            throw new UncheckedIOException(broken);
        }
    }
}
