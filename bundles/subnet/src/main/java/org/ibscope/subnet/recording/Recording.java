package org.ibscope.subnet.recording;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.ibscope.fabric.AdaptiveRouting;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.watch.Event;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.pm.Counter;
import org.ibscope.util.TimeRange;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** What serve recorded in a range of time. One thread uses it. Its methods throw an InputException if the file is damaged. */
@ProviderType
public interface Recording extends AutoCloseable {
    /** A time in which a cable was up at one rate. {@code until} is null if it still was at the end of the range. */
    record UpPeriod(
            PortId a,
            PortId b,
            @Nullable LinkRate rate,
            Instant since,
            @Nullable Instant until) {}

    /** A host's port had these LIDs from then on. */
    record LidPeriod(PortId port, Lid lid, int lmc, Instant since) {}

    /** A warning or an error as it stood at the end of the range, from when it opened until it was last seen. */
    record RecordedFinding(String check, Finding finding, TimeRange time) {}

    /** How much an error counter grew, from its first increase to its last. */
    record Errors(PortId port, Counter counter, long increase, TimeRange time) {}

    /** A port's waits above some limit: from the first to the last, and the sample with the most. */
    record Waits(TimeRange time, TimeRange worst, double ticksPerSecond) {}

    /** A port's highest rates within a sample, in bytes and in ticks a second. */
    record Load(double sent, double received, double waits) {
        public Load plus(Load other) {
            return new Load(sent + other.sent, received + other.received, waits + other.waits);
        }
    }

    /**
     * A time in which serve ran, and could not judge something.
     *
     * @param check the one that was unproven; empty for what could not be read
     * @param port {@link Coverage#NOWHERE} if it is at none
     */
    record BlindSpot(String check, PortId port, String reason, String advice, TimeRange time) {
        /** The reason at both ends of a cable that leads to a silent node, or lies behind one. */
        public static final String CUT_OFF = "out of sight, since a node did not answer";
    }

    /**
     * Something that is followed over time: a quantity's numbers, or the traffic.
     *
     * @param quantity its id, such as {@code effective_ber_recent} or {@code rx_power}; or {@link #SENT}, {@link #RECEIVED} or {@link #WAITS}
     * @param name for people, with the values of its labels: "fan speed (fan 2)"
     */
    record Series(String quantity, String name, String unit) {
        /** In bytes a second, and the waits in ticks a second. */
        public static final String SENT = "sent", RECEIVED = "received", WAITS = "waits";
    }

    /** The readings of a stretch of time, to four digits. Older stretches are longer. {@code low} is NaN for traffic and waits. */
    record Sample(TimeRange time, double low, double mean, double high) {}

    /** A series at one port, or with port 0 at a whole node. It has at least one sample, and the oldest is first. */
    record Curve(Series series, PortId port, List<Sample> samples) {}

    /** A text quantity's value, from when it was first read. {@code until} is null if it still held at the end of the range. */
    record TextPeriod(
            PortId port,
            String value,
            Instant since,
            @Nullable Instant until) {}

    /** It ends now at the latest. */
    TimeRange range();

    /** The parts of the range in which serve did not sweep, but for its {@link #pauses}. */
    List<TimeRange> unrecorded();

    /** The breaks that are too short to count against the range, such as that of a restart. */
    List<TimeRange> pauses();

    /** Those that lasted, each from its first time in the range to its last. */
    List<BlindSpot> blindSpots();

    /** The earliest time at which a change may have happened, given when serve noticed it. It is far earlier after a break. */
    Instant earliest(Instant noticed);

    /** The fabric as it was cabled at the end of the range, with the cables that were down by then. Empty if none is known. */
    Fabric fabric();

    /**
     * How that fabric's switches routed, by the LIDs that its ports have. A switch has its table only if that held for all of the
     * range. Empty if it was not recorded.
     */
    default Optional<AdaptiveRouting> adaptiveRouting() {
        return Optional.empty();
    }

    /** The periods of that fabric's cables up to the end of the range, oldest first. Of those that ended long before it, only the last. */
    List<UpPeriod> upPeriods();

    /** The same of all cables, also those whose ports have since been cabled otherwise. */
    default List<UpPeriod> allUpPeriods() {
        return upPeriods();
    }

    /** Every node that those periods name. It may lack the cables. */
    default Fabric allNodes() {
        return fabric();
    }

    /** Each time in which a cable's end was seen neither up nor down, from its beginning. At {@link Coverage#NOWHERE}, that holds for all. */
    default List<BlindSpot> outOfSight() {
        return List.of();
    }

    /** The events of some types up to the end of the range, also those from before it, oldest first. */
    default List<Event> events(Set<String> types) {
        return List.of();
    }

    /** The LIDs that hosts had at some time in the range. Empty if they were not recorded. */
    default List<LidPeriod> lids() {
        return List.of();
    }

    List<RecordedFinding> findings();

    List<Errors> errors(Collection<Guid> nodes);

    /** The ports of some nodes that waited more than a number of ticks a second. */
    Map<PortId, Waits> waits(Collection<Guid> nodes, double limit);

    /** Every port's load in the sample that {@link Waits#worst} names. */
    Map<PortId, Load> loads(TimeRange sample);

    /** Gives the curves of the wanted series at every port. They come node by node, since a large fabric's do not fit in memory. */
    default void curves(Predicate<Series> wanted, Consumer<Curve> each) {}

    /** The values that a text quantity had in the range, oldest first. A cable's serial number tells whose a curve's samples are. */
    default List<TextPeriod> texts(String quantity) {
        return List.of();
    }

    @Override
    void close();
}
