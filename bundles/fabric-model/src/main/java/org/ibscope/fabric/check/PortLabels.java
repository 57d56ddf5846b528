package org.ibscope.fabric.check;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.hardware.Cages;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.Text;

/**
 * What front panels say at the ports, such as 17/2 for the second half of cage 17. A label comes from the device where a
 * collector has read it, and else from the switch's model.
 */
public final class PortLabels {
    /** The name of the collector that asks switches for their labels. */
    public static final String COLLECTOR = "cables";

    /** For a collector that reads labels. It need only give those that differ from the model's. */
    public static final Quantity READ =
            Quantity.text("port_label", "What the front panel says at a port, if it does not follow from the model.");

    private static final Pattern SLASHED = Pattern.compile("\\d{1,3}(/\\d{1,3}){1,3}");
    /** As NVOS writes it: sw17p2, or sw17p2s1 for a split port. */
    private static final Pattern LETTERED = Pattern.compile("(?i)sw(\\d{1,3})(?:p(\\d{1,2}))?(?:s(\\d))?");

    private final Fabric fabric;
    private final Map<PortId, String> read = new HashMap<>();

    private PortLabels(Fabric fabric, List<Measurement> values) {
        this.fabric = fabric;
        values.forEach(value -> read.put(value.port(), value.text()));
    }

    public static PortLabels of(Snapshot snapshot) {
        return new PortLabels(snapshot.fabric(), snapshot.measurements().of(READ));
    }

    /** Those that follow from the models alone. */
    public static PortLabels of(Fabric fabric) {
        return new PortLabels(fabric, List.of());
    }

    /** Empty where the label is the port's number, or is not known. */
    public Optional<String> at(PortId port) {
        Node node = fabric.node(port.node());
        return Optional.ofNullable(read.get(port))
                .or(() -> node == null ? Optional.empty() : Cages.label(node, port.port()))
                .filter(label -> !label.equals(Integer.toString(port.port())));
    }

    /** "leaf0 port 34 (cage 17/2)", or "leaf0 port 34". */
    public String name(PortId port) {
        return fabric.name(port)
                + at(port).map(label -> " (cage " + label + ")").orElse("");
    }

    /** A port as JSON output names it, with its label if it has one. */
    public Json json(PortId port) {
        Json json = fabric.json(port);
        at(port).ifPresent(label -> json.put("label", label));
        return json;
    }

    void nameIfAbsent(Json json, PortId port, String name) {
        if (fabric.node(port.node()) == null) {
            json.put("description", name);
        }
    }

    /** Whether a text has the form of a label: 17/2, 1/17/2 or sw17p2. */
    public static boolean isLabel(String text) {
        return SLASHED.matcher(text).matches() || LETTERED.matcher(text).matches();
    }

    /**
     * The number of the port that a user means by a label.
     *
     * @throws InputException if the node has no such port, or if the label could mean two
     */
    public int number(Node node, String text) {
        List<String> readings = readings(text);
        List<Integer> found = IntStream.rangeClosed(1, node.portCount())
                .filter(port -> {
                    String label = at(new PortId(node.guid(), port)).orElse(Integer.toString(port));
                    // On a switch in split mode, a port that is not split has the first of its two numbers.
                    return readings.contains(label)
                            || (Cages.otherHalf(node, port).isPresent()
                                    && readings.contains(label.replaceFirst("/1$", "")));
                })
                .boxed()
                .toList();
        List<Integer> told = found.stream()
                .filter(port -> read.containsKey(new PortId(node.guid(), port)))
                .toList();
        if (told.size() == 1) {
            return told.get(0);
        }
        if (found.size() == 1) {
            return found.get(0);
        }
        throw new InputException(
                found.isEmpty()
                        ? node + " has no port with the label " + Text.quote(text) + ": "
                                + at(new PortId(node.guid(), 1))
                                        .map(first -> "its labels go from " + first + " to "
                                                + IntStream.rangeClosed(1, node.portCount())
                                                        .boxed()
                                                        .flatMap(port -> at(new PortId(node.guid(), port)).stream())
                                                        .reduce(first, (earlier, later) -> later))
                                        .orElse("give the port's number")
                        : Text.quote(text) + " could mean the ports " + Text.all(found) + " of " + node
                                + ": give the port's number");
    }

    /** MLNX-OS writes the slot, which is always 1, before the cage. */
    private static List<String> readings(String text) {
        Matcher lettered = LETTERED.matcher(text);
        if (!isLabel(text)) {
            return List.of();
        }
        boolean isLettered = lettered.matches();
        String label = (isLettered
                        ? IntStream.rangeClosed(1, 3).mapToObj(lettered::group).filter(Objects::nonNull)
                        : Stream.of(text.split("/", -1)))
                .map(part -> Integer.valueOf(part).toString())
                .collect(Collectors.joining("/"));
        return !isLettered && label.startsWith("1/") ? List.of(label, label.substring(2)) : List.of(label);
    }
}
