package org.ibscope.repair.internal.order;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.CableSerial;
import org.ibscope.fabric.check.FarEnd;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.fabric.check.Quantity;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.shape.PlanNotes;
import org.ibscope.health.Report;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** A report's findings as things for a technician to do: a row for each action, in the order of the racks. */
final class WorkOrder {
    static final List<String> HEADINGS = List.of(
            "Rack",
            "Device",
            "Port",
            "Label",
            "Far end",
            "Far label",
            "Far rack",
            "Cable ID",
            "Part",
            "Serial",
            "Action",
            "Severity",
            "Check",
            "Problem");

    private static final Pattern NUMBER = Pattern.compile("\\d+");
    private static final Pattern SHORTENED = Pattern.compile(" and [\\d,]+ more");

    private final Planes planes;
    private final Fabric fabric;
    private final PortLabels labels;
    private final Map<PortId, PlanNotes.Note> notes = new HashMap<>();
    private final Map<PortId, String> parts, serials;

    private WorkOrder(Snapshot snapshot) {
        planes = Planes.of(snapshot.fabric());
        fabric = planes.merged();
        labels = PortLabels.of(snapshot.withFabric(fabric));
        snapshot.get(PlanNotes.class)
                .ifPresent(plan -> plan.byPort().forEach((port, note) -> notes.put(planes.whole(port), note)));
        parts = texts(snapshot, CableSerial.PART, CableSerial.DEVICE_PART);
        serials = texts(snapshot, CableSerial.QUANTITY, CableSerial.DEVICE_SERIAL);
    }

    private Map<PortId, String> texts(Snapshot snapshot, Quantity... quantities) {
        return Stream.of(quantities)
                .flatMap(quantity -> snapshot.measurements().of(quantity).stream())
                .collect(Collectors.toMap(
                        value -> planes.whole(value.port()), Measurement::text, (first, plane) -> first));
    }

    /** Each has a cell for each heading. A note is left out unless its check gives it an action. */
    static List<List<String>> rows(Report report) {
        WorkOrder order = new WorkOrder(report.snapshot());
        Set<String> said = new HashSet<>();
        return report.entries().stream()
                .flatMap(entry -> order.rows(entry).stream())
                .filter(row -> said.add(row.get(HEADINGS.indexOf("Action"))))
                .sorted(Comparator.comparing((List<String> row) -> row.get(0).isEmpty())
                        .thenComparing(WorkOrder::sortKey))
                .toList();
    }

    /** Rack, device and port, with rack 9 before rack 10. */
    private static String sortKey(List<String> row) {
        return NUMBER.matcher(String.join("\t", row.subList(0, 3)).toLowerCase(Locale.ROOT))
                .replaceAll(digits -> "0".repeat(Math.max(0, 20 - digits.group().length())) + digits.group());
    }

    private List<List<String>> rows(Report.Entry entry) {
        Finding finding = entry.finding();
        List<Finding.Action> actions = !finding.actions().isEmpty() || finding.severity() == Severity.INFO
                ? finding.actions()
                : List.of(new Finding.Action(
                        null, finding.ports().isEmpty() ? finding.advice() : "For {}: " + finding.advice()));
        List<List<String>> rows = new ArrayList<>();
        for (Finding.Action action : actions) {
            List<PortId> places = action.port() != null
                    ? List.of(action.port())
                    : action.sentence().contains("{}")
                            ? finding.ports()
                            : finding.ports().stream().limit(1).toList();
            Set<PortId> done = new HashSet<>();
            for (PortId place : places) {
                PortId near = planes.whole(place);
                FarEnd far = farEnd(near, finding);
                if (done.add(near)) {
                    id(far).ifPresent(done::add);
                    rows.add(row(near, far, action.sentence().replace("{}", phrase(near, far)), entry));
                }
            }
            if (places.isEmpty()) {
                rows.add(row(null, null, action.sentence(), entry));
            }
        }
        return rows;
    }

    /** Where the cable leads now, or else where it should. */
    private @Nullable FarEnd farEnd(PortId near, Finding finding) {
        return Optional.ofNullable(fabric.port(near))
                .map(Port::peer)
                .map(peer -> FarEnd.of(peer.node(), peer.number()))
                .orElse(finding.expected().get(near));
    }

    private static Optional<PortId> id(@Nullable FarEnd far) {
        return far == null || far.node() == null || far.port() == 0
                ? Optional.empty()
                : Optional.of(new PortId(far.node(), far.port()));
    }

    private String name(FarEnd far, Function<PortId, String> naming) {
        return far.node() != null && fabric.node(far.node()) != null
                ? naming.apply(new PortId(far.node(), far.port()))
                : far.description() + (far.port() == 0 ? "" : " port " + far.port());
    }

    private String phrase(PortId near, @Nullable FarEnd far) {
        return near.port() == 0
                ? fabric.name(near)
                : far == null
                        ? "the cable in " + labels.name(near)
                        : "the cable between " + labels.name(near) + " and " + name(far, labels::name);
    }

    private List<String> row(@Nullable PortId near, @Nullable FarEnd far, String action, Report.Entry entry) {
        List<PortId> ends =
                Stream.concat(Stream.ofNullable(near), id(far).stream()).toList();
        Function<Function<PortId, @Nullable String>, String> both = cell -> ends.stream()
                .map(cell)
                .filter(text -> text != null && !text.isEmpty())
                .distinct()
                .collect(Collectors.joining(" / "));
        String problem = entry.finding().message();
        return Stream.of(
                        near == null ? "" : rack(near),
                        near == null
                                ? ""
                                : entry.finding()
                                        .formerName(near)
                                        .filter(any -> fabric.node(near.node()) == null)
                                        .orElse(fabric.name(new PortId(near.node(), 0))),
                        near == null || near.port() == 0 ? "" : Integer.toString(near.port()),
                        near == null ? "" : label(near),
                        far == null ? "" : name(far, fabric::name),
                        id(far).map(this::label).orElse(""),
                        id(far).map(this::rack).orElse(""),
                        both.apply(port ->
                                notes.getOrDefault(port, PlanNotes.Note.NONE).cableId()),
                        both.apply(parts::get),
                        both.apply(serials::get),
                        action,
                        entry.finding().severity().toString(),
                        entry.check(),
                        // The rows have all of a list that the message shortens.
                        SHORTENED.matcher(problem).find() ? "One of several with the same fault" : problem)
                .map(Text::printable)
                .toList();
    }

    private String label(PortId port) {
        return port.port() == 0 ? "" : labels.at(port).orElse(Integer.toString(port.port()));
    }

    /** The plan gives racks with cables, so a whole device has that of any of its ports. */
    private String rack(PortId port) {
        return IntStream.concat(IntStream.of(port.port()), IntStream.rangeClosed(1, 255))
                .mapToObj(number -> notes.getOrDefault(new PortId(port.node(), number), PlanNotes.Note.NONE)
                        .rack())
                .filter(rack -> !rack.isEmpty())
                .findFirst()
                .orElse("");
    }
}
