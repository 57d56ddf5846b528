package org.ibscope.health.internal.checks;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.smp.PortInfo;
import org.osgi.service.component.annotations.Component;

/** Finds cables whose ends disagree on the size of a packet or on the number of lanes. */
@Component
public final class LinkConfigCheck implements Check {
    @Override
    public String id() {
        return "link-config";
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return Lacks.portInfo(snapshot).or(() -> Lacks.subnetManager(snapshot));
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        List<Finding> findings = new ArrayList<>();
        // The subnet manager sets both before it makes a link Active.
        for (Link cable : snapshot.fabric().links().stream()
                .filter(each -> each.a().isActive() && each.b().isActive())
                .toList()) {
            String differences = Stream.concat(
                            difference(cable, "the MTU is", PortInfo.NEIGHBOR_MTU),
                            difference(cable, "the lanes in use are", PortInfo.OPERATIONAL_VLS))
                    .collect(Collectors.joining("; "));
            if (!differences.isEmpty()) {
                findings.add(
                        Finding.on(
                                cable,
                                Severity.WARNING,
                                differences,
                                "Packets that only one end allows are dropped. Reset the port (ibportstate), so that the subnet manager sets both ends up anew."));
            }
        }
        return findings;
    }

    private static Stream<String> difference(Link cable, String what, Field<PortInfo> field) {
        String near = requireNonNull(cable.a().info()).text(field);
        String far = requireNonNull(cable.b().info()).text(field);
        return near.equals(far)
                ? Stream.empty()
                : Stream.of(what + " " + near + " at " + cable.a() + " but " + far + " at " + cable.b());
    }
}
