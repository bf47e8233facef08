package org.apache.storm.jitter.web;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.storm.cli.Failures;
import org.apache.storm.cli.Refusal;
import org.apache.storm.jitter.view.NimbusLink;
import org.apache.storm.utils.Utils;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** The daemon behind {@code storm ui}. */
public final class WebUi {
    /** Answers come from memory, so a few threads serve many viewers, and bound the memory that they take. */
    private static final int THREADS = 12;

    private WebUi() {}

    public static void main(String[] args) {
        try {
            Map<String, Object> conf = Utils.readStormConfig();
            UiSettings settings = UiSettings.of(conf, ownSettings());
            ClusterWatch watch =
                    new ClusterWatch(new NimbusLink(conf), () -> TimeUnit.NANOSECONDS.toMillis(System.nanoTime()));
            serve(settings, watch);
            System.err.println("The page is at " + settings.url()
                    + (settings.address().isLoopbackAddress() ? "" : ". Whoever can reach that address can read it."));
            while (true) {
                Utils.sleepNoSimulation(watch.poll());
            }
        } catch (Exception | Error e) {
            // The server's threads must not go on showing figures that nobody refreshes.
            System.exit(Failures.report(e, new PrintWriter(System.err, true, Charset.defaultCharset())));
        }
    }

    static Server serve(UiSettings settings, ClusterWatch watch) throws Exception {
        Server server = new Server(new QueuedThreadPool(THREADS, 1));
        HttpConfiguration http = new HttpConfiguration();
        http.setSendServerVersion(false);
        ServerConnector connector = new ServerConnector(server, 1, 1, new HttpConnectionFactory(http));
        connector.setHost(settings.address().getHostAddress());
        connector.setPort(settings.port());
        try {
            connector.open();
        } catch (IOException e) {
            throw new Refusal("cannot listen at " + settings.url() + " ("
                    + Throwables.getRootCause(e).getMessage() + "). Choose another ui.port or ui.host with -c.");
        }
        server.addConnector(connector);
        server.setHandler(new Pages(settings, watch));
        server.start();
        return server;
    }

    private static Map<String, Object> ownSettings() {
        String file = System.getProperty("storm.conf.file", "");
        Map<String, Object> own =
                new HashMap<>(Utils.findAndReadConfigFile(file.isEmpty() ? "storm.yaml" : file, false));
        own.putAll(Utils.readCommandLineOpts());
        return own;
    }
}
