package org.ibscope.health.internal.checks;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/** Finds cables whose ends disagree on the size of a packet or the number of virtual lanes, or whose packets are far too small. */
@Component
@Finds(kind = Finds.Kind.CABLE, harm = Finds.Harm.SLIGHT, onHost = false)
public final class LinkConfigCheck implements Check {
    @Override
    public String id() {
        return "link-config";
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return SkipReasons.portInfo(snapshot).or(() -> SkipReasons.subnetManager(snapshot));
    }

    @Override
    public Coverage coverage(Snapshot snapshot) {
        return Coverage.ofCables(snapshot.fabric(), cable -> {
            if (cable.a().info() == null || cable.b().info() == null) {
                return PortInfos.UNREAD;
            }
            if (!cable.a().isActive() || !cable.b().isActive()) {
                return Evidence.exempt("its link is not Active");
            }
            return mtu(cable.a()) == 0 && mtu(cable.b()) == 0
                    ? Evidence.exempt("its ports tell no MTU")
                    : Evidence.JUDGED;
        });
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        List<Finding> findings = new ArrayList<>();
        // The subnet manager sets both before it makes a link Active.
        List<Link> active = snapshot.fabric().links().stream()
                .filter(each -> each.a().isActive() && each.b().isActive())
                .toList();
        NavigableMap<Integer, List<Link>> byMtu = new TreeMap<>();
        Planes planes = Planes.of(snapshot.fabric());
        for (Link cable : active) {
            String differences = Stream.concat(
                            difference(cable, "the MTU is", PortInfo.NEIGHBOR_MTU),
                            difference(cable, "the virtual lanes in use are", PortInfo.OPERATIONAL_VLS))
                    .collect(Collectors.joining("; "));
            if (!differences.isEmpty()) {
                findings.add(
                        Finding.on(
                                cable,
                                Severity.WARNING,
                                differences,
                                "Packets that only one end allows are dropped. Reset the port (ibportstate), so that the subnet manager sets both ends up again."));
            } else if (!planes.isInternal(cable) && mtu(cable.a()) > 0) {
                byMtu.computeIfAbsent(mtu(cable.a()), unused -> new ArrayList<>())
                        .add(cable);
            }
        }
        // Each step doubles it. Half the usual is common where old and new devices meet, and a quarter is not.
        byMtu.values().stream()
                .max(Comparator.<List<Link>>comparingInt(List::size)
                        .thenComparingInt(cables -> mtu(cables.get(0).a())))
                .ifPresent(usual -> byMtu.headMap(mtu(usual.get(0).a()) - 1, false)
                        .values()
                        .forEach(cables -> findings.add(smallMtu(cables, usual))));
        return findings;
    }

    private static int mtu(Port port) {
        return requireNonNull(port.info()).getInt(PortInfo.NEIGHBOR_MTU);
    }

    private static Finding smallMtu(List<Link> cables, List<Link> usual) {
        Function<List<Link>, String> size =
                alike -> requireNonNull(alike.get(0).a().info()).text(PortInfo.NEIGHBOR_MTU);
        return new Finding(
                Severity.WARNING,
                Text.some(cables) + ": MTU " + size.apply(cables) + ", where " + Text.count(usual.size(), "other cable")
                        + (usual.size() == 1 ? " has " : " have ") + size.apply(usual),
                "Every path through such a cable is limited to that size. Reset the port (ibportstate), so that the subnet manager sets it up again. If the MTU stays low, see MtuCap in smpquery portinfo at both ends.",
                cables.stream()
                        .flatMap(cable -> cable.ends().stream())
                        .map(Port::id)
                        .toList());
    }

    private static Stream<String> difference(Link cable, String what, Field<PortInfo> field) {
        String near = requireNonNull(cable.a().info()).text(field);
        String far = requireNonNull(cable.b().info()).text(field);
        return near.equals(far)
                ? Stream.empty()
                : Stream.of(what + " " + near + " at " + cable.a() + " but " + far + " at " + cable.b());
    }
}
