package org.smallbatch.figures.chart;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.smallbatch.figures.chart.Series.Style;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

class ChartTest {
    private static final List<Point> POINTS =
            List.of(new Point(1, 0.9, 0.8, 1), new Point(10, 0.7, 0.5, 0.9), new Point(1000, 0.4));

    @BeforeAll
    static void needsFonts() {
        Assumptions.assumeTrue(Chart.whyUnavailable().isEmpty(), "no fonts");
    }

    @Test
    void labelsAreRealTextAndStayText() throws Exception {
        String label = "</svg><script>&\u0001";

        String svg = chart(label, Style.LINE, POINTS)
                .withRules(Rule.atY(0.5, "half"))
                .svg();

        assertThat(texts(svg)).contains("</svg><script>& ", "size", "score", "half", "1", "10", "100", "1000");
        assertThat(svg).doesNotContain("<script");
    }

    @ParameterizedTest
    @EnumSource(Style.class)
    void pointsThatCannotBeShownAreLeftOut(Style style) throws Exception {
        var points = new ArrayList<>(POINTS);
        points.add(1, new Point(5, Double.NaN));
        points.add(new Point(0, 0.5));
        points.add(new Point(2000, Double.POSITIVE_INFINITY));

        String svg = chart("a", style, points).svg();

        assertThat(texts(svg)).contains("0.5");
        assertThat(svg).doesNotContain("NaN", "Infinity", "∞", "\uFFFD");
    }

    @Test
    void drawsNoPointsAndOnePoint() throws Exception {
        assertThat(texts(chart("a", Style.LINE, List.of()).svg())).contains("score");
        assertThat(texts(chart("a", Style.LINE, List.of(new Point(1, 100))).svg()))
                .contains("100");
    }

    @Test
    void twoChartsShareNoId() {
        assertThat(ids(chart("a", Style.LINE, POINTS).svg()))
                .isNotEmpty()
                .doesNotContainAnyElementsOf(ids(chart("b", Style.LINE, POINTS).svg()));
    }

    @Test
    void theDefaultLocaleChangesNothing() {
        String expected = chart("a", Style.MARKERS, POINTS).svg();
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.GERMANY);
        try {
            assertThat(chart("a", Style.MARKERS, POINTS).svg()).isEqualTo(expected);
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void aFineDecisionBoundaryIsASmallFile() {
        double[][] values = new double[200][200];
        for (int row = 0; row < 200; row++) {
            for (int column = 0; column < 200; column++) {
                values[row][column] = row - 100 - 50 * Math.sin(column / 20.0);
            }
        }
        var unit = new AxisScale.Limits(0, 1);
        var regions = new Regions(unit, unit, values, List.of(0.0), List.of("below", "above"));
        var cloud = new Series("cloud", Style.SCATTER, 0, List.of(new Point(0.2, 0.2), new Point(0.5, 0.1)));

        String svg = new Chart("Moons", AxisScale.linear("x"), AxisScale.linear("y"), List.of(cloud))
                .over(regions)
                .svg();

        assertThat(regions.atLeast(0).contains(0.5, 0.95)).isTrue();
        assertThat(regions.atLeast(0).contains(0.5, 0.05)).isFalse();
        assertThat(svg).contains("above").hasSizeLessThan(20_000);
    }

    private static Chart chart(String label, Style style, List<Point> points) {
        return new Chart(
                label, AxisScale.log("size"), AxisScale.linear("score"), List.of(new Series(label, style, 0, points)));
    }

    private static List<String> ids(String svg) {
        return Pattern.compile(" id=\"[^\"]*\"")
                .matcher(svg)
                .results()
                .map(MatchResult::group)
                .toList();
    }

    private static List<String> texts(String svg) throws Exception {
        NodeList nodes = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(svg)))
                .getElementsByTagName("text");
        var texts = new ArrayList<String>();
        for (int i = 0; i < nodes.getLength(); i++) {
            texts.add(nodes.item(i).getTextContent());
        }
        return texts;
    }
}
