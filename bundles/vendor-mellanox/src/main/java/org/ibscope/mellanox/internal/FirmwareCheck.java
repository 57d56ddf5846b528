package org.ibscope.mellanox.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ibscope.fabric.OtherSubnets;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/** Finds nodes that run another release than their target, or else than most with their device and board. */
@Component
@Finds(kind = Finds.Kind.CONFIGURATION, harm = Finds.Harm.NONE)
public final class FirmwareCheck implements Check {
    static final String ID = "firmware";

    private static final Setting TARGET = Setting.value("expect-firmware", FirmwareTarget.LABEL, FirmwareTarget.HELP)
            .repeatable()
            .validatedBy(FirmwareTarget::parse);

    private static final Evidence UNSUPPORTED = Evidence.exempt("not supported by the device"),
            UNREAD =
                    Evidence.missing(
                            "its firmware was not read",
                            "ibscope firmware asks it again, and says why it gives no answer.");

    @Override
    public String id() {
        return ID;
    }

    @Override
    public Set<String> needs() {
        return Set.of(FirmwareCollector.NAME);
    }

    @Override
    public List<Setting> options() {
        return List.of(TARGET);
    }

    @Override
    public int priority() {
        return -1;
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return !snapshot.measurements().of(FirmwareCollector.FIRMWARE).isEmpty()
                ? Optional.empty()
                : Optional.of("no device reported its firmware");
    }

    @Override
    public Coverage coverage(Snapshot snapshot) {
        Set<Guid> answered = FirmwareCollector.answered(snapshot.measurements().of(FirmwareCollector.FIRMWARE));
        Set<Guid> unsupported = FirmwareCollector.unsupported(snapshot);
        // A node that is built into a switch has the switch's firmware.
        return Coverage.ofNodes(
                "device",
                snapshot.fabric().nodes().stream()
                        .filter(node -> !node.isBuiltIn())
                        .toList(),
                node -> answered.contains(node.guid())
                        ? Evidence.JUDGED
                        : unsupported.contains(node.guid()) ? UNSUPPORTED : UNREAD);
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        Inventory inventory = new Inventory(
                snapshot.fabric(),
                snapshot.measurements().of(FirmwareCollector.FIRMWARE),
                snapshot.settings(TARGET.name()).stream()
                        .map(FirmwareTarget::parse)
                        .toList());
        List<Finding> findings = new ArrayList<>();
        // A target may be meant for another subnet.
        if (snapshot.get(OtherSubnets.class).isEmpty()) {
            inventory
                    .unused()
                    .forEach(target -> findings.add(new Finding(
                                    Severity.WARNING,
                                    "the target " + target + " fits no device that answered",
                                    "Check its board and its first number. ibscope firmware lists both.",
                                    List.of())
                            .about(target.toString())));
        }
        Inventory.Row usual = null;
        // Each model's most common release comes first.
        for (Inventory.Row row : inventory.rows()) {
            if (!row.odd()) {
                usual = row;
            } else if (row.target() != null) {
                findings.add(finding(row, "the target is " + row.target(), row.target()));
            } else if (usual != null) {
                findings.add(finding(
                        row,
                        Text.count(usual.nodes().size(), "node") + " with the same board "
                                + (usual.nodes().size() == 1 ? "has " : "have ") + usual.version(),
                        usual.version()));
            }
        }
        return findings;
    }

    private static Finding finding(Inventory.Row row, String contrast, String right) {
        return new Finding(
                        Severity.WARNING,
                        Text.some(row.nodes()) + ": firmware " + row.version() + ", where " + contrast,
                        "Install the same release on all of them. ibscope firmware lists each device's release.",
                        row.nodes().stream()
                                .map(node -> new PortId(node.guid(), 0))
                                .toList())
                .withAction("Install firmware " + right + " on {}.");
    }
}
