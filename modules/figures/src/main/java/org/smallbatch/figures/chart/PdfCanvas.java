package org.smallbatch.figures.chart;

import de.rototor.pdfbox.graphics2d.PdfBoxGraphics2D;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.ToIntFunction;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.util.Matrix;

/** A drawing as a PDF of one page. Its text is outlines, so it needs no font. */
final class PdfCanvas {
    private PdfCanvas() {}

    /** @param drawing starts at the top, and returns the height that it took */
    static byte[] page(int width, int mostHeight, ToIntFunction<Graphics2D> drawing) {
        try (var document = new PDDocument()) {
            var graphics = new PdfBoxGraphics2D(document, width, mostHeight);
            // As for an SVG.
            graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_DEFAULT);
            int height = drawing.applyAsInt(graphics);
            graphics.dispose();
            var page = new PDPage(new PDRectangle(width, height));
            document.addPage(page);
            try (var content = new PDPageContentStream(document, page)) {
                content.transform(Matrix.getTranslateInstance(0, (float) (height - mostHeight)));
                content.drawForm(graphics.getXFormObject());
            }
            // It would otherwise come from the clock, and the same plot would not give the same file.
            document.setDocumentId(1L);
            var bytes = new ByteArrayOutputStream();
            document.save(bytes);
            return bytes.toByteArray();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }
}
