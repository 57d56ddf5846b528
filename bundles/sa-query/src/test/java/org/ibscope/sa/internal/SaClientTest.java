package org.ibscope.sa.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.mad.Address;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.sa.GuidInfoRecord;
import org.ibscope.mad.sa.InformInfoRecord;
import org.ibscope.mad.sa.LftRecord;
import org.ibscope.mad.sa.LinkRecord;
import org.ibscope.mad.sa.McMemberRecord;
import org.ibscope.mad.sa.MftRecord;
import org.ibscope.mad.sa.NodeRecord;
import org.ibscope.mad.sa.PKeyRecord;
import org.ibscope.mad.sa.PathRecord;
import org.ibscope.mad.sa.PortInfoRecord;
import org.ibscope.mad.sa.ServiceRecord;
import org.ibscope.mad.sa.SlToVlRecord;
import org.ibscope.mad.sa.SmInfoRecord;
import org.ibscope.mad.sa.SwitchInfoRecord;
import org.ibscope.mad.sa.VlArbitrationRecord;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.SmInfo;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.sim.internal.SimFixture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SaClientTest {
    /** LIDs are 1 to 6, in the order of mention. */
    private final SimFixture sim =
            new SimFixture(SimFixture.fabric("h1:1-swide:1 swide:40-h2:1 swide:3-s2:1 s2:2-h3:2 s2:3-h4:1"));

    private final SaClient sa = new SaClient();

    @AfterEach
    void close() {
        sim.close();
    }

    private MadSession trusted() {
        return sim.open(SessionOptions.DEFAULT.withSmKey(1));
    }

    static Stream<Arguments> tables() {
        return Stream.of(
                Arguments.of(NodeRecord.LAYOUT, NodeRecord.LID),
                Arguments.of(PortInfoRecord.LAYOUT, PortInfoRecord.PORT),
                Arguments.of(SlToVlRecord.LAYOUT, SlToVlRecord.LID),
                Arguments.of(PKeyRecord.LAYOUT, PKeyRecord.PORT),
                Arguments.of(VlArbitrationRecord.LAYOUT, VlArbitrationRecord.BLOCK),
                Arguments.of(InformInfoRecord.LAYOUT, InformInfoRecord.ENUM),
                Arguments.of(LinkRecord.LAYOUT, LinkRecord.TO_PORT),
                Arguments.of(ServiceRecord.LAYOUT, ServiceRecord.ID),
                Arguments.of(PathRecord.LAYOUT, PathRecord.DLID),
                Arguments.of(McMemberRecord.LAYOUT, McMemberRecord.MLID),
                Arguments.of(LftRecord.LAYOUT, LftRecord.LID),
                Arguments.of(MftRecord.LAYOUT, MftRecord.POSITION),
                Arguments.of(GuidInfoRecord.LAYOUT, GuidInfoRecord.LID),
                Arguments.of(SwitchInfoRecord.LAYOUT, SwitchInfoRecord.LID),
                Arguments.of(SmInfoRecord.LAYOUT, SmInfoRecord.LID));
    }

    @ParameterizedTest
    @MethodSource("tables")
    <T> void eachTableHasRecordsAndIsFilteredByItsMask(Layout<T> layout, Field<T> field) {
        sim.plant("join h2 1 0xc021");
        MadSession session = trusted();
        List<Data<T>> all = sa.table(session, layout.builder());
        assertThat(all).isNotEmpty();
        Map<Long, List<Data<T>>> byValue = all.stream().collect(Collectors.groupingBy(record -> record.get(field)));
        byValue.forEach((value, records) -> assertThat(
                        sa.table(session, layout.builder().set(field, value)))
                .containsExactlyInAnyOrderElementsOf(records));
        long absent = Collections.max(byValue.keySet()) + 1;
        assertThat(sa.table(session, layout.builder().set(field, absent & field.max())))
                .isEqualTo(byValue.getOrDefault(absent & field.max(), List.of()));
    }

    @Test
    void aMulticastTableIsAddressedByBlockAndPosition() {
        sim.plant("join h2 1 0xc021", "join h3 2 0xc021");
        Data.Builder<MftRecord> match =
                MftRecord.LAYOUT.builder().set(MftRecord.LID, 2).set(MftRecord.BLOCK, 1);
        assertThat(sa.table(sim.open(), match)).hasSize(16);
        Data<MftRecord> record = sa.record(sim.open(), match.set(MftRecord.POSITION, 2));
        assertThat(record.get(MftRecord.PORT_MASKS, 1))
                .as("port 40 is bit 8 of position 2")
                .isEqualTo(1 << 8);
        assertThat(record.bytes()).startsWith(0, 2, 0x20, 1);
    }

    @Test
    void theUntrustedViewHidesPartitionsAndMembers() {
        sim.plant("join h2 1 0xc021", "join h3 2 0xc021");
        Data.Builder<McMemberRecord> group = McMemberRecord.LAYOUT.builder().set(McMemberRecord.MLID, 0xc021);
        assertThat(sa.table(trusted(), group))
                .hasSize(2)
                .noneMatch(member -> Arrays.equals(member.get(McMemberRecord.PORT_GID), new byte[16]));
        assertThat(sa.record(sim.open(), group).get(McMemberRecord.PORT_GID)).containsOnly(0);
        assertThatThrownBy(() -> sa.table(sim.open(), PKeyRecord.LAYOUT.builder()))
                .isInstanceOf(MadException.class);
    }

    @Test
    void aWrongKeyIsSuspectedWhenNothingAnswers() {
        assertThatThrownBy(() -> sa.table(sim.open(SessionOptions.DEFAULT.withSmKey(2)), NodeRecord.LAYOUT.builder()))
                .hasMessageContaining("SM_Key");
    }

    @Test
    void theKernelsAnswerForAHostWithNoManagerCountsAsNone() {
        MadSession session = sim.open();
        sim.tamper = mad -> MadHeader.STATUS.write(mad, MadHeader.BAD_ATTRIBUTE);
        assertThatThrownBy(() -> sa.record(session, NodeRecord.LAYOUT.builder().set(NodeRecord.LID, 1)))
                .hasMessageContaining("no subnet manager runs there")
                .hasMessageNotContaining("not supported")
                .hasFieldOrPropertyWithValue("kind", MadException.Kind.NO_ANSWER);
        assertThatThrownBy(() -> sa.table(session, NodeRecord.LAYOUT.builder()))
                .hasMessageContaining("no subnet manager runs there");
        Address manager = Address.of(session.localPort().smLid());
        assertThatThrownBy(() -> session.get(manager, SmInfo.LAYOUT, 0))
                .hasMessageEndingWith("no subnet manager runs there (status 0x000c)");
        assertThatThrownBy(() -> session.get(manager, NodeInfo.LAYOUT, 0)).hasMessageContaining("not supported");

        sim.tamper =
                mad -> MadHeader.STATUS.write(mad, MadHeader.ATTRIBUTE.read(mad) == 1 ? 0 : MadHeader.BAD_ATTRIBUTE);
        assertThatThrownBy(() -> sa.record(session, NodeRecord.LAYOUT.builder().set(NodeRecord.LID, 1)))
                .hasFieldOrPropertyWithValue("kind", MadException.Kind.STATUS);
    }

    @Test
    void asksAgainWhenBusy() {
        assertThat(sa.table(sim.plant("busy h1 2").open(), NodeRecord.LAYOUT.builder()))
                .hasSize(6);
        assertThat(sim.asked).hasSize(4);
    }

    @ParameterizedTest
    @CsvSource({"0, 1, 1", "1, 0, 1", "3, 0, 3", "0, 0, 0"})
    void aPartitionBlockIsReadInEitherByteOrder(byte first, byte second, int block) {
        sim.tamper = mad -> {
            mad[56 + 2] = first;
            mad[56 + 3] = second;
        };
        assertThat(sa.table(trusted(), PKeyRecord.LAYOUT.builder()).get(0).get(PKeyRecord.BLOCK))
                .isEqualTo(block);
    }

    @Test
    void aTableWithAnImpossibleStrideFailsAlone() {
        MadSession session = sim.open();
        sim.tamper = mad -> MadHeader.SA_RECORD_STRIDE.write(mad, 1);
        assertThatThrownBy(() -> sa.table(session, NodeRecord.LAYOUT.builder())).isInstanceOf(MadException.class);
        sim.tamper = mad -> {};
        assertThat(sa.table(session, NodeRecord.LAYOUT.builder())).hasSize(6);
    }
}
