package org.ibscope.page.internal;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.Measurements;
import org.ibscope.fabric.check.Quantity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.hardware.LinkErrors;
import org.ibscope.mad.Guid;
import org.ibscope.mad.pm.Counter;
import org.ibscope.util.Json;
import org.ibscope.util.Text;

/** All measurements as the page's script reads them. A large fabric has millions, so each quantity is a few long lists. */
public final class MeasurementColumns {
    /** A link also goes down when its host restarts, which says nothing of the cable. */
    private static final List<Counter> ERRORS = LinkErrors.COUNTERS.stream()
            .filter(counter -> counter != Counter.LINK_DOWNED)
            .toList();

    /** Port counters are no quantities, but they are all that tells cables apart where no BER can be read. */
    private static final Quantity LINK_ERRORS =
            Quantity.counter("port_link_errors", "", "The sum of " + Text.all(ERRORS) + ", since they were cleared.");

    private static final double LARGEST_EXACT = 0x1p53;

    private MeasurementColumns() {}

    public static Json of(Snapshot snapshot) {
        Measurements all = snapshot.withMeasurements(linkErrors(snapshot)).measurements();
        List<Guid> guids =
                snapshot.fabric().nodes().stream().map(Node::guid).sorted().toList();
        Map<Guid, Integer> places = new HashMap<>();
        guids.forEach(guid -> places.put(guid, places.size()));
        return Json.object()
                .put("guids", guids)
                .put("quantities", all.quantities().stream().map(quantity -> column(quantity, all, places)));
    }

    private static List<Measurement> linkErrors(Snapshot snapshot) {
        return snapshot.get(Counters.class).stream()
                .flatMap(counters -> counters.latest().entrySet().stream())
                .filter(port -> port.getKey().port() > 0)
                .flatMap(port -> ERRORS.stream()
                        .flatMapToLong(counter -> port.getValue().get(counter).stream())
                        .mapToDouble(count -> count < 0 ? count + 0x1p64 : count)
                        .reduce(Double::sum)
                        .stream()
                        .mapToObj(sum -> LINK_ERRORS.at(port.getKey(), sum)))
                .toList();
    }

    /** The values come in the order of the GUIDs, and {@code counts} says how many each node has. */
    private static Json column(Quantity quantity, Measurements all, Map<Guid, Integer> places) {
        List<Measurement> values = all.of(quantity).stream()
                .filter(value -> places.containsKey(value.port().node()))
                .toList();
        int[] counts = new int[places.size()];
        values.forEach(value -> counts[places.getOrDefault(value.port().node(), 0)]++);
        return Json.object()
                .put("id", quantity.id())
                .put("title", quantity.id().equals(LINK_ERRORS.id()) ? "link errors" : quantity.toString())
                .put("kind", quantity.kind())
                .put("unit", quantity.unit())
                .put("help", quantity.help())
                .put("tolerance", quantity.tolerance())
                .put("labels", quantity.labels())
                .put("counts", Arrays.stream(counts).boxed())
                .put("ports", values.stream().map(value -> value.port().port()))
                .put(
                        "labelValues",
                        IntStream.range(0, quantity.labels().size())
                                .<Stream<String>>mapToObj(i -> values.stream()
                                        .map(value -> value.labels().get(i))))
                .put("values", values.stream().map(MeasurementColumns::value));
    }

    /** A count that a script's number would round stays text. */
    private static Object value(Measurement value) {
        return switch (value.quantity().kind()) {
            case GAUGE -> value.number();
            case COUNTER -> value.number() < LARGEST_EXACT ? (Object) (long) value.number() : value.text();
            case TEXT -> value.text();
        };
    }
}
