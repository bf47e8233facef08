package org.apache.storm.perf.bench;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import javax.imageio.ImageIO;
import org.apache.storm.perf.topology.Tally;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.axis.SymbolAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** Draws latency by percentile, one panel for each check, over all runs of each contender together. */
final class Plot {
    private static final int WIDTH = 420;
    private static final int HEIGHT = 340;
    private static final int COLUMNS = 3;
    private static final String[] PERCENTILES = {"0", "90", "99", "99.9"};
    private static final int POINTS = 120;

    /** From ours backwards, so that ours and round robin keep their colours. */
    private static final int[] COLOURS = {0x009e73, 0x0072b2, 0xcc79a7, 0xe69f00, 0xd55e00};

    private Plot() {}

    static void write(List<Check> checks, Results results, Path file) throws IOException {
        int rows = (checks.size() + COLUMNS - 1) / COLUMNS;
        BufferedImage image =
                new BufferedImage(WIDTH * Math.min(COLUMNS, checks.size()), HEIGHT * rows, BufferedImage.TYPE_INT_RGB);
        Graphics2D canvas = image.createGraphics();
        canvas.setBackground(Color.WHITE);
        canvas.clearRect(0, 0, image.getWidth(), image.getHeight());
        for (int i = 0; i < checks.size(); i++) {
            panel(checks.get(i), results)
                    .draw(canvas, new Rectangle(i % COLUMNS * WIDTH, i / COLUMNS * HEIGHT, WIDTH, HEIGHT));
        }
        ImageIO.write(image, "png", file.toFile());
    }

    private static JFreeChart panel(Check check, Results results) {
        XYSeriesCollection curves = new XYSeriesCollection();
        XYLineAndShapeRenderer lines = new XYLineAndShapeRenderer(true, false);
        List<Contender> contenders = check.contenders();
        for (int i = 0; i < contenders.size(); i++) {
            curves.addSeries(curve(contenders.get(i), results));
            lines.setSeriesPaint(i, new Color(COLOURS[contenders.size() - 1 - i]));
            lines.setSeriesStroke(i, new BasicStroke(i == contenders.size() - 1 ? 3 : 1.5f));
        }
        SymbolAxis percentile = new SymbolAxis("percentile", PERCENTILES);
        percentile.setGridBandsVisible(false);
        percentile.setRange(0, PERCENTILES.length - 0.85);
        LogAxis millis = new LogAxis("ms");
        millis.setRange(1, 30_000);
        millis.setTickUnit(new NumberTickUnit(1));
        millis.setNumberFormatOverride(new DecimalFormat("#,##0", DecimalFormatSymbols.getInstance(Locale.ROOT)));

        JFreeChart chart = new JFreeChart(
                check.name(),
                new Font(Font.SANS_SERIF, Font.BOLD, 15),
                new XYPlot(curves, percentile, millis, lines),
                true);
        chart.setBackgroundPaint(Color.WHITE);
        return chart;
    }

    private static XYSeries curve(Contender contender, Results results) {
        Tally all = new Tally();
        results.of(contender).forEach(all::merge);
        XYSeries curve = new XYSeries(contender.name());
        for (int point = 0; point <= POINTS && !results.of(contender).isEmpty(); point++) {
            double nines = (PERCENTILES.length - 1.0) * point / POINTS;
            curve.add(nines, Math.max(1, all.millisAt(100 - 100 * Math.pow(10, -nines))));
        }
        return curve;
    }
}
