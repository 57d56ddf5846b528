package org.ibscope.counters.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.LidOwners;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Collector;
import org.ibscope.mad.Address;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.pma.CounterValues;
import org.ibscope.pma.Performance;
import org.ibscope.pma.PmPort;
import org.ibscope.util.IbException;
import org.ibscope.util.Text;

/** Reads the counters of every port that has a link, as often as asked. It looks the service levels up once. */
final class CounterReader {
    /** How many nodes within switches are asked before the rest. */
    private static final int SAMPLE = 4;

    final Fabric fabric;
    private final Performance.Sweeper sweeper;
    private final Planes planes;
    final MadSession session;
    private final boolean routesMayBeCut;
    private final Map<PmPort, Port> ports = new LinkedHashMap<>();
    private final List<PmPort> toAsk = new ArrayList<>();
    private final List<Gap> unaddressable = new ArrayList<>();

    /** One sweep's values, and what it could not read. */
    record Reading(Map<PortId, CounterValues> values, List<Gap> gaps) {
        static final Reading NONE = new Reading(Map.of(), List.of());
    }

    /** For serve's sweeps. */
    static CounterReader failFast(Performance performance, MadService mad, Fabric fabric, Collector.Context context) {
        return new CounterReader(
                performance,
                () -> serviceLevels(mad, context.session(), context::note),
                fabric,
                context.session(),
                true,
                port -> true);
    }

    /** With {@code failsFast}, silent and slow agents hold up no reading for long. */
    CounterReader(
            Performance performance,
            Supplier<Map<Lid, Integer>> serviceLevels,
            Fabric fabric,
            MadSession session,
            boolean failsFast,
            Predicate<Port> isWanted) {
        sweeper = failsFast
                ? performance.failFastSweeper(session, toAsk, EnumSet.allOf(Counter.class))
                : performance.sweeper(session, toAsk, EnumSet.allOf(Counter.class));
        this.fabric = fabric;
        this.session = session;
        planes = Planes.of(fabric);
        routesMayBeCut = !fabric.complete()
                || fabric.links().stream().anyMatch(cable -> !cable.a().isActive());
        Set<Port> left = fabric.nodes().stream()
                .flatMap(node -> node.ports().stream())
                // A port whose far end is dead counts too: its errors may be the cause.
                .filter(Port::hasLink)
                .filter(isWanted)
                .collect(Collectors.toCollection(LinkedHashSet::new));
        LocalPort local = session.localPort();
        if (!left.isEmpty() && local.state() != PortInfo.ACTIVE) {
            unaddressable.add(new Gap(
                    List.of(),
                    "no counter could be read, because " + local.name() + " is not Active",
                    "Start a subnet manager: counters are read by LID, and the subnet manager assigns the LIDs.",
                    Gap.Cause.OTHER_FAULT));
            return;
        }
        // Whichever of two ports with one LID answered, its counters would be charged to both.
        Set<Integer> shared = new LidOwners(fabric).shared().keySet();
        setAside(
                left,
                port -> !port.lid().isUnicast() || (!port.node().isSwitch() && !port.isActive()),
                "they have no valid LID or are not Active",
                "See the subnet manager's log for why it has not brought them up.");
        setAside(
                left,
                port -> shared.contains(port.lid().value()),
                "they share a LID with another port",
                "Make sure that only one subnet manager is master, and have it assign new LIDs.");
        Map<Lid, Integer> levels = left.isEmpty() ? Map.of() : serviceLevels.get();
        left.forEach(port ->
                ports.put(new PmPort(Address.of(port.lid(), levels.getOrDefault(port.lid(), 0)), port.number()), port));
        leaveOutMuteBuiltIns(performance);
    }

    /** Nodes within switches need not keep counters. Each that is silent costs timeouts, so a few of each kind are tried first. */
    private void leaveOutMuteBuiltIns(Performance performance) {
        Collection<List<PmPort>> kinds = ports.entrySet().stream()
                .filter(port -> port.getValue().node().isBuiltIn())
                .collect(Collectors.groupingBy(
                        port -> port.getValue().node().type(),
                        Collectors.mapping(Map.Entry::getKey, Collectors.toList())))
                .values();
        for (List<PmPort> kind :
                kinds.stream().filter(all -> all.size() > SAMPLE).toList()) {
            List<PmPort> answered = new ArrayList<>();
            performance.sweep(
                    session,
                    IntStream.range(0, SAMPLE)
                            .mapToObj(i -> kind.get(i * kind.size() / SAMPLE))
                            .toList(),
                    EnumSet.of(Counter.SYMBOL_ERRORS),
                    (port, values) -> answered.add(port),
                    (port, failure) -> {});
            if (answered.isEmpty()) {
                kind.forEach(ports::remove);
            }
        }
    }

    /** With no SA to ask, the result is empty, and the user is told. */
    static Map<Lid, Integer> serviceLevels(MadService mad, MadSession session, Consumer<String> note) {
        try {
            return mad.resolver().serviceLevels(session);
        } catch (IbException e) {
            MadException.rethrowIfCancelled(e);
            note.accept(e.getMessage() + "; reading counters on SL 0");
            return Map.of();
        }
    }

    private void setAside(Set<Port> left, Predicate<Port> which, String cause, String advice) {
        List<Port> aside = left.stream().filter(which).toList();
        aside.forEach(left::remove);
        gap(aside.stream().filter(port -> !port.node().isBuiltIn()).toList(), cause, advice, Gap.Cause.OTHER_FAULT)
                .ifPresent(unaddressable::add);
    }

    Reading read(Consumer<Supplier<String>> progress) {
        return read(Map.of(), progress);
    }

    /** Asks only the ports that have not been read already. */
    Reading read(Map<PmPort, CounterValues> already, Consumer<Supplier<String>> progress) {
        Map<PortId, CounterValues> values = new HashMap<>();
        toAsk.clear();
        ports.forEach((address, port) -> {
            CounterValues known = already.get(address);
            if (known == null) {
                toAsk.add(address);
            } else {
                values.put(port.id(), known);
            }
        });
        Map<Port, MadException> failures = new HashMap<>();
        sweeper.sweep(
                (address, read) -> {
                    values.put(requireNonNull(ports.get(address)).id(), read);
                    progress.accept(
                            () -> "Reading counters: " + values.size() + " of " + Text.count(ports.size(), "port"));
                },
                (address, failure) -> failures.put(requireNonNull(ports.get(address)), failure));

        failures.entrySet().removeIf(failure -> isOptional(failure.getKey(), failure.getValue(), values));
        List<Port> unread = failures.isEmpty()
                ? List.of()
                : ports.values().stream().filter(failures::containsKey).toList();
        String cause = unread.isEmpty()
                ? ""
                : String.valueOf(requireNonNull(failures.get(unread.get(0))).getMessage());
        return new Reading(
                Collections.unmodifiableMap(values),
                Stream.concat(unaddressable.stream(), unreadGap(unread, cause).stream())
                        .toList());
    }

    private Optional<Gap> unreadGap(List<Port> unread, String cause) {
        if (!unread.isEmpty() && session.localPort().isLimitedMember()) {
            return gap(
                    unread,
                    session.localPort().name()
                            + " is a limited member of the default partition, so only full members answer it",
                    "Run ibscope on the subnet manager's host, or make this port a full member of Default in partitions.conf.",
                    Gap.Cause.UNREAD);
        }
        return gap(
                unread,
                cause,
                "Fix any unreachable switch first: the routes to these ports may lead through it. Then try perfquery on one of them.",
                routesMayBeCut ? Gap.Cause.OTHER_FAULT : Gap.Cause.UNREAD);
    }

    /** A node within a switch need not answer, and an XDR adapter may keep one set of counters for all its planes. */
    private boolean isOptional(Port port, MadException failure, Map<PortId, CounterValues> read) {
        return port.node().isBuiltIn()
                || (planes.isLaterPlane(port)
                        && failure.kind() == MadException.Kind.STATUS
                        && read.containsKey(planes.planes(port.id()).get(0).id()));
    }

    private static Optional<Gap> gap(List<Port> ports, String cause, String advice, Gap.Cause kind) {
        return ports.isEmpty()
                ? Optional.empty()
                : Optional.of(new Gap(
                        ports.stream().map(Port::id).toList(),
                        "the counters of " + Text.count(ports.size(), "port") + " could not be read (" + cause + ")",
                        advice,
                        kind));
    }
}
