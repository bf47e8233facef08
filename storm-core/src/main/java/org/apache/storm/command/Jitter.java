package org.apache.storm.command;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.cli.Refusal;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.jitter.view.NimbusLink;
import org.apache.storm.jitter.view.TaskState;
import org.apache.storm.jitter.view.TopologyReader;
import org.apache.storm.jitter.view.TopologyView;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.Utils;

/** {@code storm jitter}. */
public final class Jitter {
    private static final int WATCH_MILLIS = 1000;

    /** A screen holds the worst tasks of a few bolts. */
    private static final int WATCHED_ROWS = 12;

    private static final String CLEAR_SCREEN = "\033[H\033[2J";

    private static final Comparator<TopologyView> WORST_FIRST = Comparator.comparing(
                    (TopologyView topology) -> topology.bolts().isEmpty()
                            ? TaskState.NOT_REPORTING
                            : topology.bolts().get(0).tasks().get(0).state())
            .thenComparing(TopologyView::name);

    private final NimbusLink link;
    private final List<?> names;
    private final boolean json;
    private Map<String, TopologyReader> readers = Map.of();

    private Jitter(NimbusLink link, List<?> names, boolean json) {
        this.link = link;
        this.names = names;
        this.json = json;
    }

    public static void main(String[] args) throws Exception {
        Map<String, Object> options =
                CLI.boolOpt("w", "watch").boolOpt("j", "json").parse(args);
        if (!(options.get("ARGS") instanceof List<?> names) || names.size() > 1) {
            throw new IllegalArgumentException("name one topology, or none for all");
        }
        try (NimbusLink link = new NimbusLink(Utils.readStormConfig())) {
            Jitter command = new Jitter(link, names, Boolean.TRUE.equals(options.get("j")));
            if (Boolean.TRUE.equals(options.get("w"))) {
                command.watch();
            } else {
                System.out.print(command.frame(Integer.MAX_VALUE));
            }
        }
    }

    /** A mistake ends it at once. Later, Nimbus or the topology may go away and come back. */
    @SuppressWarnings("SystemConsoleNull") // Only JDK 22 to 24 have a console without a terminal.
    private void watch() throws TException, JsonProcessingException {
        boolean terminal = System.console() != null;
        String frame = frame(WATCHED_ROWS);
        while (true) {
            // With the time, because a frozen Nimbus leaves a frame standing until the call times out.
            String dated = String.format("At %tT%n%n%s%n", System.currentTimeMillis(), frame);
            System.out.print(json ? frame : terminal ? CLEAR_SCREEN + dated : dated);
            if (System.out.checkError()) {
                return;
            }
            Utils.sleepNoSimulation(WATCH_MILLIS);
            try {
                frame = frame(WATCHED_ROWS);
            } catch (TException | RuntimeException e) {
                String problem = e instanceof Refusal ? String.valueOf(e.getMessage()) : link.lost(e);
                frame = json ? toJson("error", problem) : problem + "\n";
            }
        }
    }

    private String frame(int rows) throws TException, JsonProcessingException {
        List<TopologyView> views = read();
        return json ? toJson("topologies", views) : JitterText.of(views, rows);
    }

    private List<TopologyView> read() throws TException {
        List<TopologyView> views = new ArrayList<>();
        Map<String, TopologyReader> alive = new HashMap<>();
        for (TopologySummary topology : link.cluster().get_topologies()) {
            if (names.isEmpty() || names.contains(topology.get_name())) {
                TopologyReader reader = readers.getOrDefault(topology.get_id(), new TopologyReader(topology));
                alive.put(topology.get_id(), reader);
                try {
                    reader.rewire(link.nimbus());
                    views.add(reader.read(link.nimbus()));
                } catch (TException e) {
                    TopologyView refused = reader.refused(e);
                    if (!names.isEmpty()) {
                        throw new Refusal(refused.name() + ": " + refused.problem());
                    }
                    views.add(refused);
                }
            }
        }
        readers = alive;
        if (views.size() < names.size()) {
            throw new Refusal(names.get(0) + " is not running. `storm list` shows the topologies that are.");
        }
        views.sort(WORST_FIRST);
        return views;
    }

    /** One line, in ASCII, so that it is the same in every locale. */
    private static String toJson(String key, Object value) throws JsonProcessingException {
        return Json.MAPPER.writeValueAsString(Map.of(key, value)) + "\n";
    }

    /** Loaded only for {@code --json}. */
    private static final class Json {
        static final ObjectMapper MAPPER =
                JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
    }
}
