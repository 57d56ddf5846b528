package org.ibscope.replay.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.ibscope.capture.Entry;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.pm.PortCounters;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.SwitchInfo;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.mad.transport.Packet;
import org.junit.jupiter.api.Test;

class RecordedAnswersTest {
    private static final int DIRECTED = MadHeader.PERMISSIVE_LID;
    private final RecordedAnswers recorded = new RecordedAnswers();
    private int tid;

    private byte[] get(Layout<?> layout, int... route) {
        byte[] mad = new byte[MadHeader.SIZE];
        MadHeader.CLASS.write(
                mad,
                route.length > 0 ? MadHeader.DIRECTED_CLASS : layout.madClass().id());
        MadHeader.METHOD.write(mad, MadHeader.GET);
        MadHeader.TID.write(mad, ++tid);
        MadHeader.ATTRIBUTE.write(mad, layout.id());
        for (int hop = 1; hop < route.length; hop++) {
            MadHeader.DR_HOP_COUNT.write(mad, hop);
            MadHeader.DR_PATH.write(mad, hop, route[hop]);
        }
        return mad;
    }

    private void unanswered(int lid, byte[] request) {
        recorded.add(new Entry.Mad("", true, 0, 0, lid, 0, request));
    }

    private void answered(int lid, byte[] request, Data<?> data, long nanos) {
        unanswered(lid, request);
        byte[] answer = request.clone();
        MadHeader.RESPONSE.write(answer, 1);
        System.arraycopy(data.bytes(), 0, answer, 64, data.bytes().length);
        recorded.add(new Entry.Mad("", false, nanos, lid, 0, 0, answer));
    }

    private static Data<NodeInfo> aSwitch(long guid, int entry) {
        return NodeInfo.LAYOUT
                .builder()
                .set(NodeInfo.NODE_TYPE, NodeType.SWITCH.code())
                .set(NodeInfo.GUID, guid)
                .set(NodeInfo.LOCAL_PORT, entry)
                .build();
    }

    private Data<NodeInfo> nodeAt(int... route) {
        return NodeInfo.LAYOUT.decode(
                recorded.answer(DIRECTED, get(NodeInfo.LAYOUT, route))
                        .orElseThrow()
                        .mad(),
                64);
    }

    @Test
    void aNodeAnswersByARouteThatWasNeverSent() {
        // A triangle: 1[1]-[5]2, 1[2]-[6]3 and 2[7]-[8]3.
        answered(DIRECTED, get(NodeInfo.LAYOUT, 0), aSwitch(1, 0), 0);
        answered(DIRECTED, get(NodeInfo.LAYOUT, 0, 1), aSwitch(2, 5), 0);
        answered(DIRECTED, get(NodeInfo.LAYOUT, 0, 2), aSwitch(3, 6), 0);
        answered(DIRECTED, get(NodeInfo.LAYOUT, 0, 1, 7), aSwitch(3, 8), 0);
        unanswered(DIRECTED, get(SwitchInfo.LAYOUT, 0, 2));
        answered(
                DIRECTED,
                get(SwitchInfo.LAYOUT, 0, 1),
                SwitchInfo.LAYOUT.builder().build(),
                0);
        recorded.index();
        assertThat(nodeAt(0, 2, 8)).isEqualTo(aSwitch(2, 7));
        assertThat(nodeAt(0, 2, 8, 5)).isEqualTo(aSwitch(1, 1));
        assertThat(recorded.answer(DIRECTED, get(SwitchInfo.LAYOUT, 0, 2, 8)).map(Packet::timedOut))
                .contains(false);
        assertThat(recorded.answer(DIRECTED, get(SwitchInfo.LAYOUT, 0, 1, 7)).map(Packet::timedOut))
                .contains(true);
        assertThat(recorded.answer(DIRECTED, get(SwitchInfo.LAYOUT, 0))).isEmpty();
        assertThat(recorded.answer(DIRECTED, get(NodeInfo.LAYOUT, 0, 3))).isEmpty();
    }

    @Test
    void countersComeInTheirOrderWithTheirIntervalAndOnlyOnce() {
        unanswered(4, get(PortCounters.LAYOUT));
        answered(4, get(PortCounters.LAYOUT), PortCounters.LAYOUT.builder().build(), 5);
        answered(4, get(PortCounters.LAYOUT), PortCounters.LAYOUT.builder().build(), 60_000_000_005L);
        recorded.index();
        Packet[] packets = new Packet[3];
        Arrays.setAll(packets, i -> recorded.answer(4, get(PortCounters.LAYOUT)).orElseThrow());
        assertThat(packets).extracting(Packet::timedOut).containsExactly(true, false, false);
        assertThat(packets[2].nanos() - packets[1].nanos()).isEqualTo(60_000_000_000L);
        assertThat(MadHeader.TID.read(packets[2].mad())).isEqualTo(tid);
        assertThat(recorded.answer(4, get(PortCounters.LAYOUT))).isEmpty();
    }
}
