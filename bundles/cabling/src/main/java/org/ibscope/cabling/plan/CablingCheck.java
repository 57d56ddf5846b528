package org.ibscope.cabling.plan;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Wording;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/** Words how the fabric differs from the plan, as things to do. */
@Component
@Finds(kind = Finds.Kind.CONFIGURATION, harm = Finds.Harm.MISCABLING)
public final class CablingCheck implements Check {
    static final String ID = "cabling";

    @Override
    public String id() {
        return ID;
    }

    @Override
    public Set<String> needs() {
        return Set.of(PlanCollector.NAME);
    }

    @Override
    public List<Setting> options() {
        return List.of(PlanCollector.PLAN);
    }

    @Override
    public int priority() {
        return 1;
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return PlanCollector.PLAN.in(snapshot).isEmpty()
                        && snapshot.get(PlanComparison.class).isEmpty()
                ? Optional.of("no plan; give one with --plan")
                : snapshot.get(PlanComparison.class)
                        .filter(comparison -> comparison.plan().cables().isEmpty())
                        .map(any -> "the plan is of another subnet");
    }

    @Override
    public Coverage coverage(Snapshot snapshot) {
        return comparison(snapshot)
                .map(comparison -> PlanCoverage.of(comparison, snapshot.fabric()))
                .orElseGet(() -> new Coverage.Builder(PlanCoverage.UNIT)
                        .add(
                                Coverage.NOWHERE,
                                Evidence.missing(
                                        "the plan could not be compared with the fabric",
                                        "Run again when the whole fabric and its ports' labels can be read."))
                        .build());
    }

    /** Empty too if nothing that the plan names could be read. */
    private static Optional<PlanComparison> comparison(Snapshot snapshot) {
        return snapshot.get(PlanComparison.class)
                .filter(comparison -> comparison.plan().devices().anyMatch(comparison::has));
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        PlanComparison comparison = comparison(snapshot).orElse(null);
        if (comparison == null) {
            return List.of();
        }

        Fabric fabric = snapshot.fabric();
        return Stream.of(
                        comparison
                                .all(Difference.Missing.class)
                                .flatMap(missing -> unlessDisabled(missing, fabric))
                                .map(CablingCheck::missing),
                        comparison.all(Difference.Swapped.class).map(CablingCheck::swapped),
                        comparison.all(Difference.Moved.class).map(moved -> moved(moved, fabric)),
                        comparison.all(Difference.Stranger.class).map(CablingCheck::stranger),
                        ExtraCables.findings(comparison),
                        replaced(comparison
                                .all(Difference.Replaced.class)
                                .filter(each -> !each.isUnproven())
                                .toList()))
                .flatMap(findings -> findings)
                .map(finding -> finding.expecting(comparison.farEnds()))
                .toList();
    }

    /** A cable in a disabled port is port-disabled's to report, and so is a device that only such cables lead to. */
    private static Stream<Difference.Missing> unlessDisabled(Difference.Missing missing, Fabric fabric) {
        List<PlacedCable> inSight = missing.cables().stream()
                .filter(cable -> cable.ports().findAny().isPresent())
                .toList();
        List<PlacedCable> disabled =
                inSight.stream().filter(cable -> cable.isDisabledIn(fabric)).toList();
        if (disabled.isEmpty()) {
            return Stream.of(missing);
        }
        List<PlacedCable> rest = missing.cables().stream()
                .filter(cable -> !disabled.contains(cable))
                .toList();
        return disabled.size() == inSight.size()
                ? Stream.empty()
                : Stream.of(new Difference.Missing(
                        rest,
                        missing.absent().stream()
                                .filter(device -> rest.stream()
                                        .flatMap(cable -> cable.cable().ends().stream())
                                        .anyMatch(end -> end.device().equals(device)))
                                .toList()));
    }

    private static Finding missing(Difference.Missing missing) {
        List<PlannedCable> cables =
                missing.cables().stream().map(PlacedCable::cable).toList();
        List<PortId> ports =
                missing.cables().stream().flatMap(PlacedCable::ports).toList();
        if (cables.size() == 1 && !ports.isEmpty()) {
            return new Finding(
                            Severity.WARNING,
                            new Wording(
                                    cables.get(0),
                                    "the cable is missing"
                                            + (missing.absent().isEmpty()
                                                    ? ""
                                                    : ", or " + missing.absent().get(0) + " is off")),
                            "Plug it in. If it is plugged in, reseat both ends, and check that both ports are enabled and have power.",
                            ports)
                    .withActions(PlanActions.of(missing));
        }
        List<PlannedDevice> causes = missing.causes();
        return new Finding(
                        !missing.switches().isEmpty() ? Severity.ERROR : Severity.WARNING,
                        Text.some(causes) + (causes.size() == 1 ? " is" : " are") + " absent, with "
                                + Text.count(cables.size(), "planned cable") + ": " + Text.some(cables),
                        "Check that it is installed, has power, and has the name or GUID that the plan gives it.",
                        ports)
                // With no port to name, the device's name is all that tells this finding from others.
                .about(ports.isEmpty() && !causes.isEmpty() ? causes.get(0).toString() : "")
                .withActions(PlanActions.of(missing));
    }

    private static Finding swapped(Difference.Swapped swap) {
        Port one = swap.one();
        Port other = swap.other();
        String action = one.node().equals(other.node())
                ? "On " + one.node() + ", swap the plugs in ports " + one.number() + " and " + other.number() + "."
                : "Swap the plugs in " + one + " and " + other + ".";
        return new Finding(
                        Severity.WARNING,
                        "The cables in " + one + " and " + name(other, one) + " are swapped. They lead to " + one.peer()
                                + " and " + other.peer(),
                        action,
                        Stream.of(one, other, requireNonNull(one.peer()), requireNonNull(other.peer()))
                                .map(Port::id)
                                .toList())
                .withActions(PlanActions.of(swap));
    }

    private static String name(Port port, Port after) {
        return port.node().equals(after.node()) ? "port " + port.number() : port.toString();
    }

    private static Finding moved(Difference.Moved moved, Fabric fabric) {
        return new Finding(
                        Severity.WARNING,
                        new Wording(
                                moved.now(),
                                moved.plugs().stream()
                                        .map(plug -> move(plug, fabric))
                                        .collect(Collectors.joining("; "))),
                        "Move the plug, or correct the plan.",
                        Stream.concat(
                                        moved.now().ends().stream().map(Port::id),
                                        moved.plugs().stream().map(Difference.Plug::planned))
                                .distinct()
                                .toList())
                .withActions(PlanActions.of(moved));
    }

    private static String move(Difference.Plug plug, Fabric fabric) {
        Port now = plug.now();
        PortId planned = plug.planned();
        return (now.node().guid().equals(planned.node())
                        ? "on " + now.node() + ", move from port " + now.number() + " to " + planned.port()
                        : "move from " + now + " to " + fabric.name(planned))
                + Optional.ofNullable(fabric.port(planned))
                        .map(Port::peer)
                        .map(far -> ", which now leads to " + far)
                        .orElse("");
    }

    private static Finding stranger(Difference.Stranger stranger) {
        PlannedDevice planned = stranger.planned().cable().b().device();
        boolean sameHost = planned.host().isPresent()
                && planned.host()
                        .equals(PlannedDevice.of(stranger.found().node()).host());
        return Finding.on(
                        requireNonNull(Link.of(stranger.at())),
                        Severity.WARNING,
                        "the plan has another " + (sameHost ? "interface" : "device") + " here, " + planned,
                        "Move the plug at the far end, or correct "
                                + stranger.planned().cable().source() + ".")
                .withActions(PlanActions.of(stranger));
    }

    private static Stream<Finding> replaced(List<Difference.Replaced> replaced) {
        return replaced.isEmpty()
                ? Stream.empty()
                : Stream.of(new Finding(
                        Severity.INFO,
                        Text.count(replaced.size(), "node") + " replaced or renamed, but cabled as planned: "
                                + Text.some(replaced.stream()
                                        .map(each -> each.node().shortName() + " ("
                                                + each.node().guid() + ") for " + each.device())
                                        .toList()),
                        "Update the plan, or give the nodes their planned names.",
                        replaced.stream()
                                .map(each -> new PortId(each.node().guid(), 0))
                                .toList()));
    }
}
