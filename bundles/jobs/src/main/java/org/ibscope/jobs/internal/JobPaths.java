package org.ibscope.jobs.internal;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.discovery.JobScope;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Tiers;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.graph.LikePorts;
import org.ibscope.fabric.graph.Uplinks;
import org.ibscope.mad.Guid;
import org.ibscope.routing.HostPaths;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** A job's hosts, and the cables and switches between them. It takes the ids of planes too, and holds whole cables. */
public final class JobPaths implements JobScope {
    private final MatchedHosts hosts;
    private final Fabric fabric;
    private final Planes planes;
    private final HostPaths paths;
    private final Set<Link> cables;
    private final Set<Node> nodes = new LinkedHashSet<>();
    private final Tiers tiers;
    private final LikePorts likePorts;
    /** Where absent hosts were, and where hosts or adapters may be hidden. */
    private final Set<PortId> lost = new HashSet<>();

    private final Set<PortId> ofAbsentHosts = new HashSet<>();

    JobPaths(MatchedHosts hosts, Fabric fabric, HostPaths paths) {
        this.hosts = hosts;
        this.paths = paths;
        this.fabric = fabric;
        planes = Planes.of(fabric);
        cables = paths.cables();
        nodes.addAll(hosts.adapters().keySet());
        cables.forEach(cable -> nodes.addAll(List.of(cable.a().node(), cable.b().node())));
        tiers = Tiers.of(planes.merged());
        likePorts = new LikePorts(planes.merged(), tiers);
        lost.addAll(HiddenAdapters.find(hosts, fabric, tiers));
        for (AbsentHosts absent : hosts.absent()) {
            absent.ownPorts().forEach(port -> ofAbsentHosts.add(planes.whole(port)));
            lost.addAll(absent.finding().ports());
        }
        lost.addAll(ofAbsentHosts);
    }

    public MatchedHosts hosts() {
        return hosts;
    }

    public Planes planes() {
        return planes;
    }

    public Tiers tiers() {
        return tiers;
    }

    public HostPaths paths() {
        return paths;
    }

    public Set<Link> cables() {
        return cables;
    }

    /** The adapters and the switches on the paths. */
    public Set<Node> nodes() {
        return nodes;
    }

    /** A port as people see it, given it or one of its planes. */
    public @Nullable Port whole(PortId id) {
        return planes.merged().port(planes.whole(id));
    }

    @Override
    public String describe() {
        return "Only " + hosts.job() + ": " + Text.count(hosts.count(), "host") + " and "
                + Text.count(cables.size(), "cable") + ", found " + paths.basis() + ".";
    }

    @Override
    public int cableCount() {
        return cables.size();
    }

    @Override
    public List<Finding> absentHosts() {
        return hosts.absent().stream().map(AbsentHosts::finding).toList();
    }

    @Override
    public boolean isAboutAbsentHosts(Finding finding) {
        return !finding.ports().isEmpty()
                && finding.ports().stream().map(planes::whole).allMatch(ofAbsentHosts::contains);
    }

    @Override
    public boolean isOwn(String description) {
        return hosts.hostOf(description).isPresent();
    }

    @Override
    public Map<Guid, String> adapters() {
        return hosts.adapters().entrySet().stream()
                .collect(Collectors.toMap(each -> each.getKey().guid(), Map.Entry::getValue));
    }

    @Override
    public boolean covers(PortId id) {
        if (lost.contains(planes.whole(id))) {
            return true;
        }
        Node node = planes.merged().node(planes.whole(id).node());
        if (node == null || !nodes.contains(node)) {
            return false;
        }
        if (id.port() == 0 || !node.isSwitch()) {
            return true;
        }
        Link cable = Optional.ofNullable(node.port(id.port())).map(Link::of).orElse(null);
        if (cable != null) {
            return cables.contains(cable);
        }
        // A cable that is missing below a switch is missing above another, and counts there.
        return Uplinks.of(node, tiers::tier).cables().stream().anyMatch(cables::contains)
                && likePorts
                        .farTier(node, id.port(), Port::hasLink)
                        .filter(far -> far >= tiers.tier(node))
                        .isPresent();
    }

    @Override
    public boolean covers(Finding finding) {
        return finding.ports().isEmpty()
                || finding.ports().stream().anyMatch(this::covers)
                || finding.expected().values().stream().anyMatch(far -> isOwn(far.description()));
    }

    @Override
    public Snapshot withOwnGaps(Snapshot snapshot) {
        return snapshot.keepingGaps(
                        gap -> gap.ports().isEmpty() || gap.ports().stream().anyMatch(this::covers))
                .withGaps(Stream.ofNullable(hosts.job().doubt())
                        .map(doubt -> new Gap(List.of(), doubt, "Name the hosts with --nodes."))
                        .toList());
    }

    /** The GUIDs under which the nodes on the paths were read: for an XDR switch, those of all its chips. */
    public Set<Guid> chips() {
        return nodes.stream()
                .flatMap(node -> planes.chips(requireNonNull(fabric.node(node.guid()))).stream())
                .map(Node::guid)
                .collect(Collectors.toSet());
    }

    /** The job's hosts that have these ports. */
    public Set<String> names(Stream<Port> ports) {
        return ports.map(port -> hosts.adapters().get(port.node()))
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
    }
}
