package org.ibscope.health.internal.checks;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.watch.CableHistory;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.CounterValues;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/** Finds ports that drop packets for other reasons than a bad cable or congestion. Totals are routine, so it judges growth. */
@Component(service = Check.class)
@Finds(kind = Finds.Kind.SWITCH, harm = Finds.Harm.DROPPED_PACKETS)
public final class DroppedPacketsCheck extends CounterCheck {

    private static final Map<Counter, String> ADVICE = new EnumMap<>(
            Map.of(
                    Counter.RCV_CONSTRAINT_ERRORS,
                    "The sender uses a partition that this port does not allow. Compare the P_Keys at both ends (smpquery pkeys) with partitions.conf, and with what the job uses.",
                    Counter.XMIT_CONSTRAINT_ERRORS,
                    "Packets are sent to the device on this port in a partition that it is not in. Add it to that partition in partitions.conf, or stop the sender.",
                    Counter.RCV_RELAY_ERRORS,
                    "The switch has no route or no virtual lane for packets that come in here. Run ibscope check --routes, and look for a host that still sends to an old LID. Some switches also count multicast here.",
                    Counter.VL15_DROPPED,
                    "Management packets come faster than the device can take them. Look for a second subnet manager, or a tool that sends too many at once, and lower OpenSM's max_wire_smps.",
                    Counter.QP1_DROPPED,
                    "Queries come faster than the device can take them. Look for a monitor that polls too often, or for many hosts that connect at once.",
                    Counter.RCV_REMOTE_ERRORS,
                    "These packets were damaged on an earlier cable, not on this one. Look for findings of error-counters toward the sender."));

    @Override
    public String id() {
        return "dropped-packets";
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return super.reasonToSkip(snapshot)
                .or(() -> snapshot.get(Counters.class).orElseThrow().hasWindow()
                                || ADVICE.keySet().stream().anyMatch(Thresholds.of(snapshot)::isSet)
                        ? Optional.empty()
                        : Optional.of("it needs two readings of the counters; add --window 10"));
    }

    @Override
    public Coverage coverage(Snapshot snapshot) {
        Thresholds thresholds = Thresholds.of(snapshot);
        boolean hasWindow = snapshot.get(Counters.class).orElseThrow().hasWindow();
        return CounterCoverage.ofPorts(
                snapshot,
                judged(thresholds).stream()
                        .filter(counter -> hasWindow || thresholds.isSet(counter))
                        .toList());
    }

    /** Packets that were damaged elsewhere are another cable's finding, unless the user asks for them. */
    private static List<Counter> judged(Thresholds thresholds) {
        return ADVICE.keySet().stream()
                .filter(counter -> counter != Counter.RCV_REMOTE_ERRORS || thresholds.isSet(counter))
                .toList();
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        Counters counters = snapshot.get(Counters.class).orElseThrow();
        Thresholds thresholds = Thresholds.of(snapshot);
        List<Counter> judged = judged(thresholds);
        // serve's own questions to nodes that have just gone have no route.
        Port own = snapshot.get(CableHistory.class)
                .filter(any -> !thresholds.isSet(Counter.RCV_RELAY_ERRORS))
                .flatMap(any -> Optional.ofNullable(snapshot.fabric().origin()))
                .map(Port::peer)
                .orElse(null);
        List<Finding> findings = new ArrayList<>();
        Map<Counter, List<Port>> stuck = new EnumMap<>(Counter.class);
        for (Port port : snapshot.fabric().nodes().stream()
                .flatMap(node -> node.ports().stream())
                .toList()) {
            CounterValues values = counters.latest().get(port.id());
            Map<Counter, String> drops = new EnumMap<>(Counter.class);
            for (Counter counter : judged) {
                if (values != null
                        && values.get(counter).orElse(0) != 0
                        && !(counter == Counter.RCV_RELAY_ERRORS && port.equals(own))) {
                    thresholds.excess(port.id(), counter, counters).ifPresent(text -> drops.put(counter, text));
                    if (counters.hasWindow()
                            && values.isSaturated(counter)
                            && !drops.containsKey(counter)
                            && thresholds.exceeds(counter, -1, 0)) {
                        stuck.computeIfAbsent(counter, unused -> new ArrayList<>())
                                .add(port);
                    }
                }
            }
            if (!drops.isEmpty()) {
                findings.add(finding(port, drops, counters, thresholds));
            }
        }
        stuck.forEach((counter, ports) -> findings.add(new Finding(
                Severity.INFO,
                counter + " is stuck at its maximum, so new drops do not show, at " + Text.some(ports),
                "Clear the counter (perfquery -R), and check again.",
                ports.stream().map(Port::id).toList())));
        return findings;
    }

    private static Finding finding(Port port, Map<Counter, String> drops, Counters counters, Thresholds thresholds) {
        // Any change of routes or partitions costs a packet here and there.
        boolean matters = drops.keySet().stream()
                .anyMatch(counter -> thresholds.isSet(counter)
                        || counters.growth(port.id(), counter).orElseThrow().gain() != 1);
        return new Finding(
                matters ? Severity.WARNING : Severity.INFO,
                port + " drops packets: " + String.join(", ", drops.values())
                        + (port.peer() == null ? "" : ". Its cable leads to " + port.peer()),
                drops.keySet().stream().map(ADVICE::get).collect(Collectors.joining(" ")),
                List.of(port.id()));
    }
}
