package org.ibscope.health.internal.checks;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Address;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadService;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.pma.CounterValues;
import org.ibscope.pma.Performance;
import org.ibscope.pma.PmPort;
import org.ibscope.util.IbException;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Reads the error counters of every port that has a link. */
@Component
public final class ErrorCountCollector implements Collector {
    private final Performance performance;
    private final MadService mad;

    @Activate
    public ErrorCountCollector(@Reference Performance performance, @Reference MadService mad) {
        this.performance = performance;
        this.mad = mad;
    }

    @Override
    public String name() {
        return "error counters";
    }

    @Override
    public Snapshot collect(Snapshot snapshot, Context context) {
        List<Port> linked = snapshot.fabric().nodes().stream()
                .flatMap(node -> node.ports().stream())
                .filter(ErrorCountCollector::hasLink)
                .toList();
        if (linked.isEmpty()) {
            return snapshot;
        }
        LocalPort local = context.session().localPort();
        if (local.state() != PortInfo.ACTIVE) {
            return snapshot.with(new Gap(
                    List.of(),
                    "no error counter could be read, because " + local.name() + " is not Active",
                    "Start a subnet manager: counters are read by LID, and it hands those out."));
        }
        Map<Lid, Set<Guid>> owners = linked.stream()
                .collect(Collectors.groupingBy(Port::lid, Collectors.mapping(Port::guid, Collectors.toSet())));
        List<Port> unaddressed = linked.stream()
                .filter(port -> !port.lid().isUnicast() || (!port.node().isSwitch() && !isActive(port)))
                .toList();
        Set<Port> left = new LinkedHashSet<>(linked);
        unaddressed.forEach(left::remove);
        // Whichever of two ports with one LID answered, its counters would be charged to both.
        List<Port> ambiguous = left.stream()
                .filter(port -> owners.getOrDefault(port.lid(), Set.of()).size() > 1)
                .toList();
        ambiguous.forEach(left::remove);
        Snapshot result = withGap(
                snapshot,
                unaddressed,
                "they have no valid LID or are not Active",
                "See the subnet manager's log for why it has not brought them up.");
        result = withGap(
                result,
                ambiguous,
                "they share a LID with another port",
                "Make sure that only one subnet manager is master, and have it assign LIDs anew.");
        return read(result, left, context);
    }

    private Snapshot read(Snapshot snapshot, Set<Port> ports, Context context) {
        Map<Lid, Integer> levels = serviceLevels(context);
        Map<PmPort, Port> byAddress = new LinkedHashMap<>();
        ports.forEach(port -> byAddress.put(
                new PmPort(Address.of(port.lid(), levels.getOrDefault(port.lid(), 0)), port.number()), port));
        Map<PortId, CounterValues> counts = new HashMap<>();
        Map<Port, MadException> failures = new LinkedHashMap<>();
        performance.sweep(
                context.session(),
                byAddress.keySet(),
                ErrorCountersCheck.judged(),
                (address, values) -> {
                    counts.put(requireNonNull(byAddress.get(address)).id(), values);
                    context.progress(
                            () -> "Reading counters: " + counts.size() + " of " + Text.count(ports.size(), "port"));
                },
                (address, failure) -> failures.put(requireNonNull(byAddress.get(address)), failure));
        List<Port> unread = ports.stream().filter(failures::containsKey).toList();
        String cause = unread.isEmpty()
                ? ""
                : String.valueOf(requireNonNull(failures.get(unread.get(0))).getMessage());
        return withGap(
                counts.isEmpty() ? snapshot : snapshot.with(ErrorCounts.class, new ErrorCounts(counts)),
                unread,
                cause,
                "Mend any unreachable switch first: the routes to these ports may lead through it. Then try perfquery on one of them.");
    }

    private Map<Lid, Integer> serviceLevels(Context context) {
        try {
            return mad.resolver().serviceLevels(context.session());
        } catch (IbException e) {
            if (e instanceof MadException failure && failure.kind() == MadException.Kind.CANCELLED) {
                throw e;
            }
            context.note(e.getMessage() + "; reading counters on SL 0");
            return Map.of();
        }
    }

    private static Snapshot withGap(Snapshot snapshot, List<Port> ports, String cause, String advice) {
        return ports.isEmpty()
                ? snapshot
                : snapshot.with(new Gap(
                        ports.stream().map(Port::id).toList(),
                        "the error counters of " + Text.count(ports.size(), "port") + " could not be read (" + cause
                                + ")",
                        advice));
    }

    /** A port whose far end is dead counts too: its errors may be the cause. One that the scan missed is a gap already. */
    private static boolean hasLink(Port port) {
        Data<PortInfo> info = port.info();
        return info != null && info.get(PortInfo.PHYSICAL_STATE) == PortInfo.LINK_UP;
    }

    private static boolean isActive(Port port) {
        return requireNonNull(port.info()).get(PortInfo.STATE) == PortInfo.ACTIVE;
    }
}
