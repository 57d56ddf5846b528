package org.ibscope.jobs.internal.explain;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.names.HostKinds;
import org.ibscope.jobs.internal.log.AddressNames;
import org.ibscope.jobs.internal.log.JobLog.Failure;
import org.ibscope.jobs.log.LogEntry;
import org.ibscope.mad.Guid;
import org.ibscope.subnet.recording.Recording.LidPeriod;
import org.jspecify.annotations.Nullable;

/** Finds the two ends of a log's errors in a fabric whose planes are merged. */
final class LogEnds {
    /**
     * @param host as the fabric spells it, or else as the log names it
     * @param device empty if it is not known
     * @param ports the cabled ports that it may be. None if it is not in the fabric
     */
    record End(String host, String device, List<Port> ports) {
        @Override
        public String toString() {
            return (host + " " + device).strip();
        }
    }

    /** @param far null if the log does not name it */
    record Located(Failure failure, End near, @Nullable End far) {
        Stream<End> ends() {
            return Stream.concat(Stream.of(near), Stream.ofNullable(far));
        }

        boolean isInFabric() {
            return ends().anyMatch(end -> !end.ports.isEmpty());
        }
    }

    private final Fabric fabric;
    private final Map<String, List<Port>> byHost = new HashMap<>();
    private final Map<Guid, Port> byGuid = new HashMap<>();
    private final Map<Integer, List<LidPeriod>> byLid = new HashMap<>();

    /** @param lids who had which LID when. If there are none, the fabric's own count */
    LogEnds(Fabric fabric, List<LidPeriod> lids) {
        this.fabric = fabric;
        List<LidPeriod> periods = new ArrayList<>(lids);
        for (Node node : fabric.nodes()) {
            for (Port port : node.ports()) {
                if (HostName.isHost(node) && port.peer() != null) {
                    byHost.computeIfAbsent(key(name(port).host()), unused -> new ArrayList<>())
                            .add(port);
                    byGuid.put(port.guid(), port);
                    // The history knows only nodes' GUIDs. Most adapters' ports have their node's.
                    byGuid.putIfAbsent(node.guid(), port);
                    if (lids.isEmpty() && port.lid().isUnicast()) {
                        periods.add(new LidPeriod(port.id(), port.lid(), port.lmc(), Instant.EPOCH));
                    }
                }
            }
        }
        for (LidPeriod period : periods) {
            for (int i = 0; i < 1 << period.lmc(); i++) {
                byLid.computeIfAbsent(period.lid().value() + i, unused -> new ArrayList<>())
                        .add(period);
            }
        }
    }

    /** @param time the error's, for its LID; null for the latest */
    Located locate(Failure failure, @Nullable Instant time) {
        LogEntry entry = failure.entry();
        End near = end(entry.host().isEmpty() ? "an unnamed host" : entry.host(), entry.device());
        String peer = entry.peer();
        if (peer.isEmpty()) {
            return new Located(failure, near, null);
        }
        if (peer.startsWith(LogEntry.LID)) {
            // A LID means something only in the subnet of the port that used it.
            Optional<End> far = near.ports.isEmpty()
                    ? Optional.empty()
                    : holder(Integer.parseInt(peer.substring(LogEntry.LID.length())), time)
                            .map(port -> new End(name(port).host(), name(port).adapter(), List.of(port)));
            return new Located(failure, near, far.orElse(new End(peer, "", List.of())));
        }
        // An address names only a host. NCCL keeps traffic on its rail, so the far adapter has the near one's name.
        String host = AddressNames.portGuid(peer)
                .map(byGuid::get)
                .map(port -> name(port).host())
                .orElse(peer);
        End far = end(host, entry.device());
        boolean namesDiffer = far.ports.isEmpty()
                && !near.ports.isEmpty()
                && ports(host).size() >= ports(near.host).size();
        return new Located(failure, near, namesDiffer ? end(host, "") : far);
    }

    /** The port that had last got the LID by then. */
    private Optional<Port> holder(int lid, @Nullable Instant time) {
        return byLid.getOrDefault(lid, List.of()).stream()
                .filter(period -> time == null || !period.since().isAfter(time))
                .max(Comparator.comparing(LidPeriod::since))
                .map(period -> fabric.port(period.port()))
                .filter(port -> port.peer() != null);
    }

    boolean hasHost(String host) {
        return ports(host).stream().anyMatch(port -> HostName.of(port.node()).isPresent());
    }

    private End end(String host, String deviceAndPort) {
        List<Port> all = ports(host);
        String[] parts = deviceAndPort.split(":", -1);
        String device = parts[0];
        String spelled = all.isEmpty() ? host : name(all.get(0)).host();
        // Descriptions such as "node01 HCA-1" do not tell which device an adapter is.
        if (device.isEmpty()
                || all.stream().allMatch(port -> name(port).adapter().matches("(?i)|HCA-?\\d*"))) {
            return new End(spelled, all.isEmpty() ? device : "", all);
        }
        return new End(
                spelled,
                device,
                all.stream()
                        .filter(port -> name(port).adapter().equals(device))
                        .filter(port -> parts.length == 1
                                || port.node().portCount() == 1
                                || parts[1].equals(String.valueOf(port.number())))
                        .toList());
    }

    /** Sites often name a host's other interfaces by a suffix. */
    private List<Port> ports(String host) {
        String key = key(host);
        List<Port> own = byHost.get(key);
        return own != null ? own : byHost.getOrDefault(key.replaceFirst("-(ib|eth|mgmt)\\d*$", ""), List.of());
    }

    private static String key(String host) {
        return host.matches("[\\d.]+") ? host : HostKinds.key(host);
    }

    private static HostName name(Port port) {
        return HostName.of(port.node())
                .orElseGet(() -> new HostName(port.node().guid().toString(), ""));
    }
}
