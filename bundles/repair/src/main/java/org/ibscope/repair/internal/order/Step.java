package org.ibscope.repair.internal.order;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.PlannedPort;
import org.ibscope.health.Report;
import org.jspecify.annotations.Nullable;

/** One row of a work order, with what it does to the fabric's ports. Two steps may read alike, so each is its own. */
final class Step {
    final Report.Entry entry;
    /** Where the technician stands. Null if it is nowhere in particular. */
    final @Nullable PlannedPort near;
    /** The other end of the cable, before any step is done. */
    final @Nullable PlannedPort far;

    final String sentence;
    /** The ports that have the cable before any step is done. */
    final List<PortId> cable = new ArrayList<>();

    final List<String> cableIds = new ArrayList<>();
    /** The ports that it leaves empty, or gives another plug. */
    final List<PortId> frees = new ArrayList<>();
    /** The ports that it puts a plug in. */
    final List<PlannedPort> fills = new ArrayList<>();
    /** The plugs that it moves, by the ports that they were in. */
    final Map<PortId, PlannedPort> moves = new HashMap<>();
    /** The steps that must be done before it. */
    final Set<Step> after = new LinkedHashSet<>();

    Step(Report.Entry entry, @Nullable PlannedPort near, @Nullable PlannedPort far, String sentence) {
        this.entry = entry;
        this.near = near;
        this.far = far;
        this.sentence = sentence;
    }

    Stream<PlannedPort> ends() {
        return Stream.concat(Stream.ofNullable(near), Stream.ofNullable(far));
    }

    Stream<PortId> filledPorts() {
        return fills.stream().flatMap(port -> port.id().stream());
    }
}
