package org.ibscope.fabric.check;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ibscope.fabric.PortId;
import org.ibscope.util.Text;

/**
 * Something that can be measured at a port or a node, such as a temperature. Metrics, the page, snapshots and diff show
 * its {@link Measurement}s with no code of their own. Immutable.
 */
public final class Quantity {
    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9]*(_[a-z0-9]+)*");
    /** The labels that every metric of a quantity has. */
    private static final Set<String> RESERVED = Set.of("guid", "port", "node", "value");

    /** How its values behave. */
    public enum Kind {
        /** A number that goes up and down. */
        GAUGE,
        /** An unsigned count that only grows, until it is cleared. */
        COUNTER,
        TEXT;

        /** As in JSON, in lower case. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final String id;
    private final Kind kind;
    private final String unit;
    private final String help;
    private final List<String> labels;
    private final double tolerance;
    private final String change;
    private final String title;

    Quantity(
            String id,
            Kind kind,
            String unit,
            String help,
            List<String> labels,
            double tolerance,
            String change,
            String title) {
        Stream.concat(Stream.of(id, unit.isEmpty() ? id : unit), labels.stream())
                .forEach(Quantity::requireName);
        if (labels.stream().anyMatch(RESERVED::contains) || Set.copyOf(labels).size() < labels.size()) {
            throw new IllegalArgumentException(
                    "the labels of " + id + " must differ from each other, and from guid, port, node and value");
        }
        this.id = id;
        this.kind = kind;
        this.unit = unit;
        this.help = Text.printable(help);
        this.labels = List.copyOf(labels);
        this.tolerance = tolerance;
        this.change = Text.printable(change);
        this.title = title.isBlank() ? id.replace('_', ' ') : Text.printable(title);
    }

    private static void requireName(String name) {
        if (name.length() > 100 || !NAME.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    Text.quote(name) + " is not a name in lower case with underscores, such as fan_speed");
        }
    }

    /**
     * A number that goes up and down.
     *
     * @param id in lower case with underscores, and with your name in front: {@code acme_temperature}. Files keep it, so it must not change
     * @param unit in the same form, such as {@code celsius}; or empty
     * @param help one sentence
     */
    public static Quantity gauge(String id, String unit, String help) {
        return new Quantity(id, Kind.GAUGE, unit, help, List.of(), 0, "", "");
    }

    /** As for {@link #gauge}. */
    public static Quantity counter(String id, String unit, String help) {
        return new Quantity(id, Kind.COUNTER, unit, help, List.of(), 0, "", "");
    }

    /** As for {@link #gauge}. */
    public static Quantity text(String id, String help) {
        return new Quantity(id, Kind.TEXT, "", help, List.of(), 0, "", "");
    }

    /** The same with labels that tell several values at one port apart, such as {@code lane} or {@code fan}. */
    public Quantity withLabels(String... names) {
        return new Quantity(id, kind, unit, help, List.of(names), tolerance, change, title);
    }

    /** The same, of which diff reports only a larger change than this. */
    public Quantity withTolerance(double largest) {
        return new Quantity(id, kind, unit, help, labels, largest, change, title);
    }

    /** The same, of which diff reports no change: for one that always moves. */
    public Quantity withoutDiff() {
        return withTolerance(Double.MAX_VALUE);
    }

    /** The same with what a change of it means, which diff says first: "cable replaced". */
    public Quantity withChange(String meaning) {
        return new Quantity(id, kind, unit, help, labels, tolerance, meaning, title);
    }

    /** The same with a name for people, where the words of its id do not say enough. No other quantity may have it. */
    public Quantity withTitle(String words) {
        return new Quantity(id, kind, unit, help, labels, tolerance, change, words);
    }

    /**
     * A value of a gauge or a counter.
     *
     * @param port port 0 stands for the whole node
     * @param labelValues one for each label
     */
    public Measurement at(PortId port, double value, String... labelValues) {
        if (kind == Kind.TEXT || !Double.isFinite(value) || (kind == Kind.COUNTER && value < 0)) {
            throw new IllegalArgumentException(id + " cannot be " + value);
        }
        return new Measurement(
                this,
                port,
                printable(labelValues),
                kind == Kind.GAUGE ? Double.doubleToLongBits(value) : (long) value,
                "");
    }

    /** The same for a whole number. A counter takes it as unsigned. */
    public Measurement at(PortId port, long value, String... labelValues) {
        return kind == Kind.COUNTER
                ? new Measurement(this, port, printable(labelValues), value, "")
                : at(port, (double) value, labelValues);
    }

    /** A value of a text quantity. */
    public Measurement at(PortId port, String value, String... labelValues) {
        if (kind != Kind.TEXT) {
            throw new IllegalArgumentException(id + " takes numbers");
        }
        return new Measurement(this, port, printable(labelValues), 0, Text.printable(value));
    }

    private static List<String> printable(String[] labelValues) {
        // A stream for each of a large fabric's millions of values would cost seconds.
        return switch (labelValues.length) {
            case 0 -> List.of();
            case 1 -> List.of(Text.printable(labelValues[0]));
            default -> Stream.of(labelValues).map(Text::printable).toList();
        };
    }

    public String id() {
        return id;
    }

    public Kind kind() {
        return kind;
    }

    public String unit() {
        return unit;
    }

    public String help() {
        return help;
    }

    public List<String> labels() {
        return labels;
    }

    public double tolerance() {
        return tolerance;
    }

    /** What a change of it means, or empty. */
    public String change() {
        return change;
    }

    /** Whether values of the two can stand side by side: they have the same id, kind, unit and labels. */
    public boolean isLike(Quantity other) {
        return equals(other)
                || (id.equals(other.id)
                        && kind == other.kind
                        && unit.equals(other.unit)
                        && labels.equals(other.labels));
    }

    /** Its title, or else its id in words. */
    @Override
    public String toString() {
        return title;
    }
}
