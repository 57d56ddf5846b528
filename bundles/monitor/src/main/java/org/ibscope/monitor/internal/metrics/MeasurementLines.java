package org.ibscope.monitor.internal.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.Quantity;
import org.ibscope.mad.Guid;
import org.jspecify.annotations.Nullable;

/**
 * Writes one quantity's series, once. These are millions of lines on a large fabric, so they are written without the Prometheus
 * client, which would make, check and sort the labels of each.
 */
final class MeasurementLines {

    private static final int CHUNK = 1 << 15;

    private final String name;
    private final Fabric fabric;
    private final StringBuilder text = new StringBuilder();

    /** Each appends a label, in the order of their names. */
    private final List<Consumer<Measurement>> labels;

    /** Neighbours mostly have the same node and the same number, whose texts are kept. */
    private @Nullable Guid lastNode;

    private String guid = "", description = "", host = "";
    private double lastNumber;
    private String number = "0.0";

    MeasurementLines(String name, String help, Quantity quantity, Fabric fabric) {
        this.name = name;
        this.fabric = fabric;
        text.append("# HELP " + name + " " + help.replace("\\", "\\\\") + "\n# TYPE " + name
                + (quantity.kind() == Quantity.Kind.COUNTER ? " counter\n" : " gauge\n"));
        SortedMap<String, Consumer<Measurement>> byName = new TreeMap<>();
        byName.put("guid", value -> text.append("guid=\"").append(guid));
        byName.put("node", value -> text.append("node=\"").append(description));
        byName.put("port", value -> text.append("port=\"").append(value.port().port()));
        if (quantity.kind() == Quantity.Kind.TEXT) {
            byName.put("host", value -> text.append("host=\"").append(host));
            byName.put("value", value -> text.append("value=\"").append(escaped(value.text())));
        }
        IntStream.range(0, quantity.labels().size()).forEach(index -> {
            String label = quantity.labels().get(index);
            byName.put(
                    label,
                    value -> text.append(label)
                            .append("=\"")
                            .append(escaped(value.labels().get(index))));
        });
        labels = List.copyOf(byName.values());
    }

    /** A metric without series is left out. */
    <T> void write(List<T> rows, Function<T, Measurement> place, ToDoubleFunction<T> value, OutputStream out)
            throws IOException {
        for (int row = 0; row < rows.size(); row++) {
            T each = rows.get(row);
            line(place.apply(each), value.applyAsDouble(each));
            if (text.length() >= CHUNK || row == rows.size() - 1) {
                out.write(text.toString().getBytes(UTF_8));
                text.setLength(0);
            }
        }
    }

    private void line(Measurement place, double value) {
        if (!place.port().node().equals(lastNode)) {
            lastNode = place.port().node();
            Node node = fabric.node(lastNode);
            guid = lastNode.toString();
            description = node == null ? "" : escaped(node.description());
            host = node == null ? "" : escaped(AlertLabels.host(node));
        }
        if (value != lastNumber) {
            lastNumber = value;
            number = Double.toString(value);
        }
        text.append(name).append('{');
        for (int index = 0; index < labels.size(); index++) {
            labels.get(index).accept(place);
            text.append(index + 1 < labels.size() ? "\"," : "\"} ");
        }
        text.append(number).append('\n');
    }

    /** Descriptions, labels and texts hold no line ends. */
    private static String escaped(String label) {
        return label.replace("\\", "\\\\").replace("\"", "\\\"");
    }
}
