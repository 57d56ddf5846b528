package org.ibscope.report.internal;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.util.Json;
import org.ibscope.util.TimeRange;
import org.jspecify.annotations.Nullable;

/** How long hosts, switches and cables were up and down. Time that serve did not see is in neither. */
record Availability(
        Share hosts, Share switches, Share cables, Map<Guid, Spans> switchesDown, Map<String, Spans> hostsDark) {
    /** The seconds are added up over all of a kind. */
    record Share(int count, int affected, double upSeconds, double downSeconds) {
        private static final Share NONE = new Share(0, 0, 0, 0);

        private Share plus(Spans up, Spans down) {
            return new Share(
                    count + 1,
                    affected + (down.isEmpty() ? 0 : 1),
                    upSeconds + up.seconds(),
                    downSeconds + down.seconds());
        }

        /** Null if none was seen. */
        @Nullable
        Double percent() {
            return upSeconds + downSeconds == 0 ? null : 100 * (upSeconds / (upSeconds + downSeconds));
        }

        Json json() {
            return Json.object()
                    .put("percent", percent())
                    .put("count", count)
                    .put("affected", affected)
                    .put("upSeconds", Math.round(upSeconds))
                    .put("downSeconds", Math.round(downSeconds));
        }
    }

    /** A host is up while all its links are, since a job needs every rail. It is dark while none is, and so is a switch down. */
    static Availability of(Timeline timeline) {
        Share hosts = Share.NONE, switches = Share.NONE, cables = Share.NONE;
        Map<String, List<Cable>> byHost = new HashMap<>();
        Map<Guid, List<Cable>> bySwitch = new HashMap<>();
        for (Cable cable : timeline.cables) {
            cables = cables.plus(cable.up(), cable.down());
            for (PortId end : cable.ends()) {
                timeline.host(end)
                        .ifPresent(host -> byHost.computeIfAbsent(host, unused -> new ArrayList<>())
                                .add(cable));
                if (timeline.node(end).isSwitch()) {
                    bySwitch.computeIfAbsent(end.node(), unused -> new ArrayList<>())
                            .add(cable);
                }
            }
        }
        Map<String, Spans> hostsDark = new HashMap<>();
        for (Map.Entry<String, List<Cable>> host : byHost.entrySet()) {
            Spans up = any(host.getValue(), Cable::up), down = any(host.getValue(), Cable::down);
            hosts = hosts.plus(up.minus(down).minus(any(host.getValue(), Cable::unseen)), down);
            if (host.getValue().size() > 1) {
                hostsDark.put(host.getKey(), down.minus(up));
            }
        }
        Map<Guid, Spans> switchesDown = new HashMap<>();
        for (Map.Entry<Guid, List<Cable>> each : bySwitch.entrySet()) {
            Spans up = any(each.getValue(), Cable::up),
                    down = any(each.getValue(), Cable::down).minus(up).minus(any(each.getValue(), Cable::unseen));
            switches = switches.plus(up, down);
            switchesDown.put(each.getKey(), down);
        }
        return new Availability(hosts, switches, cables, switchesDown, hostsDark);
    }

    private static Spans any(List<Cable> cables, Function<Cable, Spans> state) {
        return Spans.union(cables.stream().map(state));
    }

    /** Whether a port's switch, or its host with several links, lost them all as this break began. */
    boolean wentDownWhole(PortId end, Cable.Break each, Timeline timeline) {
        Instant began = each.down().ranges().get(0).since();
        return timeline.host(end)
                        .map(host -> hostsDark.getOrDefault(host, Spans.NONE))
                        .orElseGet(() -> switchesDown.getOrDefault(end.node(), Spans.NONE))
                        .secondsIn(new TimeRange(began, began.plus(Timeline.AT_ONCE)))
                > 0;
    }

    Json json() {
        return Json.object()
                .put("hosts", hosts.json())
                .put("switches", switches.json())
                .put("cables", cables.json());
    }
}
