package org.ibscope.report.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibscope.report.internal.MadeUpMonth.START;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.watch.Event;
import org.ibscope.history.internal.HistoryRecorder;
import org.ibscope.history.internal.HistoryService;
import org.ibscope.mad.Guid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.NodeType;
import org.ibscope.subnet.StoreHealth;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.TimeRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Ten minutes of two hosts on one leaf, with a sweep every 10 s. */
class TimelineTest {
    private static final Guid LEAF = new Guid(1);
    private static final PortId AT_LEAF = new PortId(LEAF, 1), AT_HOST = new PortId(new Guid(0x101), 1);

    @TempDir
    Path folder;

    /** The first host's cable has the planes for which {@code isUp} holds. */
    private static Fabric fabric(int planes, IntPredicate isUp) {
        FabricBuilder fabric = new FabricBuilder();
        LinkRate rate = LinkRate.parse(planes > 1 ? "1xXDR" : "4xNDR");
        List<FabricBuilder.NodeBuilder> hosts = IntStream.of(1, 2)
                .mapToObj(host ->
                        fabric.node(new Guid(0x100 + host), NodeType.CA, planes).description("gpu" + host + " mlx5_0"))
                .toList();
        for (int plane = 1; plane <= planes; plane++) {
            FabricBuilder.NodeBuilder chip = fabric.node(new Guid(plane), NodeType.SWITCH, 8)
                    .description(planes > 1 ? "leaf/U" + plane : "leaf");
            for (int host = isUp.test(plane) ? 1 : 2; host <= 2; host++) {
                chip.port(host).rate(rate);
                hosts.get(host - 1).port(plane).rate(rate);
                fabric.connect(new PortId(new Guid(plane), host), new PortId(new Guid(0x100 + host), plane));
            }
        }
        fabric.node(new Guid(0x200), NodeType.ROUTER, 1).description("leaf/U1/RT");
        return fabric.connect(new PortId(LEAF, 8), new PortId(new Guid(0x200), 1))
                .build();
    }

    private static Event event(int second, String type, PortId... ports) {
        return new Event(
                START.plusSeconds(second),
                type,
                type,
                Stream.of(ports).map(port -> new Event.Place(port, null)).toList());
    }

    private SubnetReport report(IntFunction<Fabric> bySecond, Event... events) {
        HistoryRecorder recorder = new HistoryRecorder(MadeUpMonth.noSubnets(), new StoreHealth());
        for (int second = 0; second <= 600; second += 10) {
            Instant now = START.plusSeconds(second);
            recorder.happened(
                    Stream.of(events).filter(each -> each.time().equals(now)).toList());
            recorder.swept(new MadeUpMonth.Sweep(
                    Snapshot.of(bySecond.apply(second)), List.of(), Optional.of(folder), second + 1, now));
        }
        try (Recording recording = new HistoryService(MadeUpMonth.noSubnets())
                .open(folder, new TimeRange(START, START.plusSeconds(600)))
                .orElseThrow()) {
            return SubnetReport.of("pod", recording, List.of());
        }
    }

    private static Stream<String> outages(SubnetReport report) {
        return report.outages().stream().map(each -> each.what() + ", " + each.seconds() + " s, " + each.hosts());
    }

    @Test
    void whatEndsBeforeAScanSeesItIsAnOutageToo() {
        SubnetReport report = report(
                second -> fabric(1, plane -> true),
                event(100, "switch-down", new PortId(LEAF, 0), AT_HOST),
                event(100, "link-down", AT_LEAF, AT_HOST),
                event(110, "switch-up", new PortId(LEAF, 0), AT_HOST),
                event(110, "link-up", AT_LEAF, AT_HOST),
                event(400, "link-down", AT_LEAF, AT_HOST),
                event(410, "link-up", AT_LEAF, AT_HOST));
        assertThat(outages(report))
                .containsExactly(
                        "leaf down or cut off, with 2 cables, 10.0 s, [gpu1, gpu2]",
                        "leaf port 1 to gpu1 mlx5_0 port 1 down, 10.0 s, [gpu1]");
        assertThat(report.availability().hosts()).isEqualTo(new Availability.Share(2, 2, 1170, 30));
        assertThat(report.worstCables()).map(BadCable::drops).containsExactly(1L);
    }

    @Test
    void soIsASwitchThatWasSilentForAMoment() {
        PortId leaf = new PortId(LEAF, 0);
        assertThat(outages(report(
                        second -> fabric(1, plane -> true),
                        event(100, "node-gone", leaf),
                        event(110, "node-new", leaf))))
                .containsExactly("leaf gave no answer, with 2 cables, 10.0 s, [gpu1, gpu2]");
    }

    @Test
    void whatScansSawCountsOnce() {
        SubnetReport report = report(
                second -> fabric(1, plane -> second < 100 || second >= 200),
                event(90, "link-down", AT_LEAF, AT_HOST),
                event(190, "link-up", AT_LEAF, AT_HOST));
        assertThat(report.outages()).map(Outage::seconds).containsExactly(100.0);
        assertThat(report.worstCables()).map(BadCable::drops).containsExactly(1L);
    }

    @Test
    void fourPlanesAreOneCableWhichIsSlowWithoutOneAndDownWithoutAll() {
        SubnetReport report =
                report(second -> fabric(4, plane -> second / 100 != 4 && !(second / 100 == 1 && plane == 1)));
        assertThat(report.availability().cables()).isEqualTo(new Availability.Share(2, 1, 1100, 100));
        assertThat(report.availability().switches().count()).isEqualTo(1);
        assertThat(outages(report)).containsExactly("leaf port 1 to gpu1 mlx5_0 port 1 down, 100.0 s, [gpu1]");
        assertThat(report.worstCables()).map(BadCable::slowSeconds).containsExactly(100.0);
    }
}
