package org.ibscope.sim.internal;

import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Saved;
import org.ibscope.fabric.check.SavedCounts;
import org.ibscope.fabric.check.SavedRoutes;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.file.SnapshotFile;
import org.ibscope.mad.Guid;
import org.ibscope.mad.LinkSettings;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.util.JsonInput;
import org.ibscope.util.Text;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives a simulated fabric what its file holds besides nodes and cables. It reads the collectors' data as snapshot format 1 has it. */
final class SavedState {
    private static final List<Field<PortInfo>> KEPT = List.of(
            PortInfo.WIDTH_SUPPORTED,
            PortInfo.WIDTH_ENABLED,
            PortInfo.SPEED_SUPPORTED,
            PortInfo.SPEED_ENABLED,
            PortInfo.NEIGHBOR_MTU,
            PortInfo.OPERATIONAL_VLS);

    private static final Logger LOG = LoggerFactory.getLogger(SavedState.class);

    private final SimFabric fabric;
    private final Map<Guid, SimNode> nodes;

    private SavedState(SimFabric fabric) {
        this.fabric = fabric;
        nodes = fabric.nodes.stream().collect(Collectors.toMap(node -> node.model.guid(), node -> node));
    }

    static void restore(Snapshot snapshot, SimFabric fabric) {
        SavedState state = new SavedState(fabric);
        fabric.nodes.forEach(node -> node.model.ports().forEach(port -> settings(port, node.ports[port.number()])));
        Optional<JsonInput> all =
                snapshot.get(SnapshotFile.CollectorData.class).map(SnapshotFile.CollectorData::byName);
        // These are about the host that took the snapshot, which the simulator's own replaces.
        Set<String> dealtWith = new HashSet<>(Set.of("local ports", "subnet managers", "isolations", "trials"));
        Function<String, Optional<JsonInput>> saved = name -> {
            dealtWith.add(name);
            return all.flatMap(data -> data.get(name).optional());
        };
        saved.apply("counters")
                .ifPresent(counters -> counters.get("latest")
                        .items()
                        .forEach(port -> port.get("values")
                                .names()
                                .forEach(name -> state.count(
                                        Saved.portId(port),
                                        name,
                                        port.get("values").get(name).text(Long::parseUnsignedLong)))));
        snapshot.get(SavedCounts.class)
                .ifPresent(counts -> counts.byPort()
                        .forEach((port, own) -> own.values()
                                .forEach((counter, value) -> state.count(port, counter.toString(), value))));
        saved.apply("forwarding tables").ifPresent(tables -> state.routes(tables.get("unicast")));
        snapshot.get(SavedRoutes.class)
                .ifPresent(routes -> LOG.warn(
                        "the simulator makes its own routes; to analyse those in {}, use routes --from",
                        Text.printable(routes.file().toString())));
        fabric.agents.all().forEach(agent -> agent.restore(saved, List.copyOf(fabric.nodes)));
        List<String> replaced = all.stream()
                .flatMap(data -> data.names().stream())
                .filter(name -> !dealtWith.contains(name))
                .map(Text::printable)
                .toList();
        if (!replaced.isEmpty()) {
            LOG.warn(
                    "the simulator does not keep the snapshot's {}; to check those, use check --from",
                    Text.all(replaced));
        }
    }

    private static void settings(Port saved, SimPort port) {
        LinkSettings settings = saved.settings();
        port.disabled = saved.isDisabled() && port.cable == null;
        if (settings == null
                || settings.enabledWidths().isEmpty()
                || settings.enabledSpeeds().isEmpty()) {
            return;
        }
        KEPT.forEach(field -> port.written.put(field, settings.info().get(field)));
        port.written.putAll(Map.of(
                PortInfo.EXT_SPEED_ENABLED,
                mask(settings.enabledSpeeds(), LinkSpeed.Group.EXTENDED),
                PortInfo.EXT_SPEED_SUPPORTED,
                mask(settings.supportedSpeeds(), LinkSpeed.Group.EXTENDED),
                PortInfo.EXT2_SPEED_ENABLED,
                mask(settings.enabledSpeeds(), LinkSpeed.Group.EXTENDED2),
                PortInfo.EXT2_SPEED_SUPPORTED,
                mask(settings.supportedSpeeds(), LinkSpeed.Group.EXTENDED2)));
        port.writtenFdr10 = mask(settings.enabledSpeeds(), LinkSpeed.Group.MELLANOX);
    }

    private static long mask(Set<LinkSpeed> speeds, LinkSpeed.Group group) {
        return speeds.stream()
                .filter(speed -> speed.group() == group)
                .mapToLong(LinkSpeed::code)
                .sum();
    }

    private void count(PortId id, String counter, long value) {
        SimNode node = nodes.get(id.node());
        if (node != null && id.port() < node.ports.length && value != 0) {
            node.ports[id.port()].counters.set(counter, value, 0, fabric.now());
        }
    }

    private void routes(JsonInput unicast) {
        Map<SimNode, byte[]> tables = new HashMap<>();
        for (String guid : unicast.names()) {
            Optional.ofNullable(nodes.get(unicast.here(() -> Guid.parse(guid))))
                    .ifPresent(node ->
                            tables.put(node, unicast.get(guid).get("ports").text(Base64.getDecoder()::decode)));
        }
        fabric.routes.keep(tables);
    }
}
