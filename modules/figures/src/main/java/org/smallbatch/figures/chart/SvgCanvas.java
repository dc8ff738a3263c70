package org.smallbatch.figures.chart;

import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** A surface to draw on, and the SVG that Batik makes of the drawing, trimmed to stand in a page. */
final class SvgCanvas {
    private static final String SVG = "http://www.w3.org/2000/svg";
    private static final Pattern NOT_IN_XML = Pattern.compile("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF]");
    private static final Pattern LONG_DECIMAL = Pattern.compile("\\d+\\.\\d{2,}");
    private static final List<String> NEEDLESS =
            List.of("font-family", "text-rendering", "shape-rendering", "stroke-miterlimit", "xml:space");

    private final Document document;
    private final SVGGraphics2D graphics;

    SvgCanvas() {
        try {
            document = DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .newDocument();
        } catch (ParserConfigurationException impossible) {
            throw new IllegalStateException(impossible);
        }
        SVGGeneratorContext context = SVGGeneratorContext.createDefault(document);
        context.setComment(null);
        graphics = new SVGGraphics2D(context, false);
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        // JFreeChart saves and restores this hint, and Batik refuses to have it restored to null.
        graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_DEFAULT);
    }

    Graphics2D graphics() {
        return graphics;
    }

    String finish(String title, int width, int height) {
        Element root = graphics.getRoot();
        Element name = document.createElementNS(SVG, "title");
        name.setTextContent(title);
        Element paper = document.createElementNS(SVG, "rect");
        paper.setAttribute("width", "100%");
        paper.setAttribute("height", "100%");
        paper.setAttribute("fill", "white");
        paper.setAttribute("stroke", "none");
        root.insertBefore(paper, root.getFirstChild());
        root.insertBefore(name, paper);
        trim(root);
        root.setAttribute("role", "img");
        root.setAttribute("font-family", Theme.FONT_FAMILY);
        root.setAttribute("width", Integer.toString(width));
        root.setAttribute("height", Integer.toString(height));
        root.setAttribute("viewBox", "0 0 " + width + " " + height);
        renameClips(root, "c" + Integer.toHexString(xml(root).hashCode()) + "-");
        return xml(root) + "\n";
    }

    private static void trim(Element element) {
        NEEDLESS.forEach(element::removeAttribute);
        if (element.getTagName().equals("text")) {
            element.removeAttribute("clip-path");
        }
        if (element.getTagName().equals("defs")) {
            element.removeAttribute("id");
        }
        // Not Batik's own precision, which would also round the transforms that turn an axis's label.
        for (String place : List.of("d", "x", "y", "x1", "x2", "y1", "y2", "cx", "cy", "points")) {
            if (element.hasAttribute(place)) {
                element.setAttribute(place, toTenths(element.getAttribute(place)));
            }
        }
        for (Node child = element.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child instanceof Element inner) {
                trim(inner);
            } else {
                child.setNodeValue(NOT_IN_XML.matcher(child.getNodeValue()).replaceAll(" "));
            }
        }
    }

    private static String toTenths(String numbers) {
        return LONG_DECIMAL
                .matcher(numbers)
                .replaceAll(number -> new BigDecimal(number.group())
                        .setScale(1, RoundingMode.HALF_UP)
                        .toPlainString());
    }

    /** Ids are shared by a whole page, and Batik numbers every picture's clips from 1. */
    private static void renameClips(Element element, String prefix) {
        for (String attribute : List.of("id", "clip-path")) {
            if (element.hasAttribute(attribute)) {
                element.setAttribute(attribute, element.getAttribute(attribute).replace("clipPath", prefix));
            }
        }
        for (Node child = element.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child instanceof Element inner) {
                renameClips(inner, prefix);
            }
        }
    }

    private static String xml(Element root) {
        try {
            Transformer transformer = TransformerFactory.newDefaultInstance().newTransformer();
            transformer.setOutputProperty(OutputKeys.OMIT_XML_DECLARATION, "yes");
            var text = new StringWriter();
            transformer.transform(new DOMSource(root), new StreamResult(text));
            return text.toString();
        } catch (TransformerException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
