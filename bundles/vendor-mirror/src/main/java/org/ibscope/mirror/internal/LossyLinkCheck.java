package org.ibscope.mirror.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Wording;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/** Finds the links that ibmirror -y has made lossy. One that no mirror uses any more drops packets for nothing. */
@Component
@Finds(kind = Finds.Kind.CONFIGURATION, harm = Finds.Harm.UNKNOWN)
public final class LossyLinkCheck implements Check {
    private static final Evidence UNREAD = Evidence.missing(
            "its lanes were not read", "Read the fabric again, with a longer --timeout if the switch is slow.");

    @Override
    public String id() {
        return "lossy-link";
    }

    @Override
    public Set<String> needs() {
        return Set.of(LossyCollector.NAME, LossyCollector.FIRMWARE);
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return snapshot.get(LossyCollector.LossyLanes.class).isPresent()
                ? Optional.empty()
                : Optional.of("not supported by these devices, or not read");
    }

    /** Its subjects are the switches that can mirror, and those of the same models that did not say what they are. */
    @Override
    public Coverage coverage(Snapshot snapshot) {
        LossyCollector.LossyLanes read =
                snapshot.get(LossyCollector.LossyLanes.class).orElseThrow();
        Set<Node> mirroring = Set.copyOf(LossyCollector.mirroringSwitches(snapshot));
        Set<Long> models = mirroring.stream().map(LossyLinkCheck::model).collect(Collectors.toSet());
        Set<Guid> known = snapshot.measurements().of(LossyCollector.FIRMWARE).stream()
                .map(value -> value.port().node())
                .collect(Collectors.toSet());
        return Coverage.ofNodes(
                "switch",
                snapshot.fabric().nodes(NodeType.SWITCH).stream()
                        .filter(node -> mirroring.contains(node)
                                || (!known.contains(node.guid()) && models.contains(model(node))))
                        .toList(),
                node -> LossyCollector.mirroringPorts(node)
                                .map(Port::id)
                                .allMatch(port -> read.lossless().contains(port)
                                        || read.lanes().containsKey(port))
                        ? Evidence.JUDGED
                        : UNREAD);
    }

    private static long model(Node node) {
        return (node.info().get(NodeInfo.VENDOR_ID) << 16) | node.info().get(NodeInfo.DEVICE_ID);
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        LossyCollector.LossyLanes read =
                snapshot.get(LossyCollector.LossyLanes.class).orElseThrow();
        Set<PortId> reported = new HashSet<>();
        List<Finding> findings = new ArrayList<>();
        read.lanes().forEach((id, mask) -> {
            Port port = snapshot.fabric().port(id);
            if (port != null && !reported.contains(id)) {
                List<PortId> ends = Stream.concat(Stream.of(port), Stream.ofNullable(port.peer()))
                        .map(Port::id)
                        .toList();
                reported.addAll(ends);
                List<Integer> lanes = IntStream.range(0, 16)
                        .filter(lane -> (mask >> lane & 1) != 0)
                        .boxed()
                        .toList();
                boolean isUsed = ends.stream().anyMatch(read.mirrorExits()::contains);
                findings.add(new Finding(
                        isUsed ? Severity.INFO : Severity.WARNING,
                        new Wording(
                                Objects.toString(Link.of(port), port.toString()),
                                "VL " + Text.all(lanes)
                                        + (lanes.size() == 1 ? " is" : " are") + " lossy"
                                        + (isUsed ? ", for a mirror's copies" : ", but no mirror uses this link")),
                        isUsed
                                ? "When the mirror is no longer needed, clear it with ibmirror -D -y."
                                : "Traffic on a lossy lane is dropped when the link is busy. "
                                        + (lanes.equals(List.of(0))
                                                ? "To clear it, and any mirror of the switch, run: ibmirror -D -y -p "
                                                        + port.number() + " " + port.lid()
                                                : "To clear it, and any mirror of the switch, run ibmirror -D -y on LID "
                                                        + port.lid()
                                                        + " with the -L and -l that made it. The log of writes has them."),
                        ends));
            }
        });
        findings.sort(Comparator.comparing(Finding::severity).reversed());
        return findings;
    }
}
