package org.ibscope.fabric.check;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Saved;
import org.ibscope.mad.Guid;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.jspecify.annotations.Nullable;

/** The measurements of a snapshot, by quantity. Immutable. */
public final class Measurements {
    static final Measurements NONE = new Measurements(new TreeMap<>());

    /** By the quantity's id. No list is empty. */
    private final SortedMap<String, List<Measurement>> values;

    private Measurements(SortedMap<String, List<Measurement>> values) {
        this.values = values;
    }

    /** Of two values of one quantity at one port with the same labels, the later holds. */
    Measurements plus(Collection<Measurement> more) {
        SortedMap<String, List<Measurement>> all = new TreeMap<>(values);
        Map<String, List<Measurement>> byId = new HashMap<>();
        Function<String, List<Measurement>> own = id -> new ArrayList<>(of(id));
        for (Measurement each : more) {
            byId.computeIfAbsent(each.quantity().id(), own).add(each);
        }
        byId.forEach((id, both) -> all.put(id, inOrder(both.get(of(id).size()).quantity(), both)));
        return new Measurements(all);
    }

    private static MeasurementList inOrder(Quantity quantity, List<Measurement> values) {
        for (Measurement each : values) {
            if (!each.quantity().isLike(quantity)) {
                throw new IllegalArgumentException("two different quantities have the id " + quantity.id());
            }
        }
        if (isAscending(values)) {
            return new MeasurementList(quantity, values);
        }
        // The sort is stable.
        values.sort(Measurement.BY_PLACE);
        List<Measurement> latest = new ArrayList<>(values.size());
        for (int i = 0; i < values.size(); i++) {
            if (i + 1 == values.size() || Measurement.BY_PLACE.compare(values.get(i), values.get(i + 1)) != 0) {
                latest.add(values.get(i));
            }
        }
        return new MeasurementList(quantity, latest);
    }

    private static boolean isAscending(List<Measurement> values) {
        for (int i = 1; i < values.size(); i++) {
            if (Measurement.BY_PLACE.compare(values.get(i - 1), values.get(i)) >= 0) {
                return false;
            }
        }
        return true;
    }

    /** Costs nothing for a quantity that only one of the two has. */
    Measurements plus(Measurements more) {
        SortedMap<String, List<Measurement>> all = new TreeMap<>(values);
        List<Measurement> shared = new ArrayList<>();
        more.values.forEach((id, added) -> {
            if (all.putIfAbsent(id, added) != null) {
                shared.addAll(added);
            }
        });
        return new Measurements(all).plus(shared);
    }

    Measurements since(Measurements earlier) {
        SortedMap<String, List<Measurement>> added = new TreeMap<>();
        values.forEach((id, own) -> {
            if (earlier.of(id).isEmpty()) {
                added.put(id, own);
            } else if (!own.equals(earlier.of(id))) {
                Set<Measurement> before = Set.copyOf(earlier.of(id));
                added.put(
                        id, own.stream().filter(each -> !before.contains(each)).toList());
            }
        });
        added.values().removeIf(List::isEmpty);
        return new Measurements(added);
    }

    /** Those that have a value, in the order of their ids. */
    public List<Quantity> quantities() {
        return values.values().stream().map(own -> own.get(0).quantity()).toList();
    }

    /** A quantity's values, in the order of their ports. */
    public List<Measurement> of(Quantity quantity) {
        List<Measurement> own = of(quantity.id());
        return own.isEmpty() || own.get(0).quantity().isLike(quantity) ? own : List.of();
    }

    /** The same by its id, for a quantity of another bundle. */
    public List<Measurement> of(String id) {
        return values.getOrDefault(id, List.of());
    }

    /** The form that snapshots, the page and /api/v1/ share: for each quantity its description, and its values at some ports. */
    public Stream<Json> json(Predicate<PortId> ports) {
        return values.values().stream()
                .filter(own -> own.stream().map(Measurement::port).anyMatch(ports))
                .map(own -> {
                    Quantity quantity = own.get(0).quantity();
                    return Json.object()
                            .put("id", quantity.id())
                            .put("title", quantity.toString())
                            .put("kind", quantity.kind())
                            .put("unit", quantity.unit())
                            .put("help", quantity.help())
                            .put("labels", quantity.labels())
                            .put("tolerance", quantity.tolerance())
                            .put("change", quantity.change())
                            .put(
                                    "values",
                                    own.stream()
                                            .filter(each -> ports.test(each.port()))
                                            .map(Measurements::json));
                });
    }

    private static Json json(Measurement value) {
        return Saved.port(value.port())
                .put("labels", value.labels())
                .put("value", value.quantity().kind() == Quantity.Kind.GAUGE ? (Object) value.number() : value.text());
    }

    /** Reads one item of what {@link #json} wrote. The values share the fabric's ids of their ports. */
    public static List<Measurement> read(JsonInput saved, Fabric fabric) {
        Quantity quantity = saved.here(() -> new Quantity(
                saved.get("id").text(),
                saved.get("kind").text(kind -> Quantity.Kind.valueOf(kind.toUpperCase(Locale.ROOT))),
                saved.get("unit").text(),
                saved.get("help").text(),
                saved.get("labels").items().map(JsonInput::text).toList(),
                saved.get("tolerance").decimal(),
                saved.get("change").optional().map(JsonInput::text).orElse(""),
                saved.get("title").optional().map(JsonInput::text).orElse("")));
        SavedPorts ports = new SavedPorts(fabric);
        return saved.get("values")
                .items()
                .map(value -> value.here(() -> read(quantity, value, ports.read(value))))
                .toList();
    }

    /** A node's values follow each other, so it is looked up once for all of them. */
    private static final class SavedPorts {
        private final Fabric fabric;
        private @Nullable String text;
        private Guid guid = new Guid(0);
        private @Nullable Node node;

        SavedPorts(Fabric fabric) {
            this.fabric = fabric;
        }

        PortId read(JsonInput saved) {
            JsonInput named = saved.get("guid");
            if (!named.text().equals(text)) {
                guid = named.text(Guid::parse);
                text = named.text();
                node = fabric.node(guid);
            }
            int number = saved.get("port").number(255);
            Port known = node == null ? null : node.port(number);
            return known == null ? new PortId(guid, number) : known.id();
        }
    }

    private static Measurement read(Quantity quantity, JsonInput saved, PortId port) {
        String[] labels = quantity.labels().isEmpty()
                ? new String[0]
                : saved.get("labels").texts();
        JsonInput value = saved.get("value");
        return switch (quantity.kind()) {
            case GAUGE -> quantity.at(port, value.decimal(), labels);
            case COUNTER -> quantity.at(port, (long) value.text(Long::parseUnsignedLong), labels);
            case TEXT -> quantity.at(port, value.text(), labels);
        };
    }
}
