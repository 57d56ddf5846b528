package org.ibscope.sim.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import org.ibscope.fabric.sim.SimulatedAnswer;
import org.ibscope.mad.Address;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Reply;
import org.ibscope.mad.Request;
import org.ibscope.mad.Route;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.pm.PortCounters;
import org.ibscope.mad.sa.NodeRecord;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PKeyTable;
import org.ibscope.mad.smp.PortInfo;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The engine on a subnet with a key for each port, and with limited members. */
class HardenedTest {
    private static final Layout<Void> GENERAL_INFO = Layout.of("GeneralInfo", MadClass.vendor(0x0a, 0), 0x17, 136);
    private static final Field<Void> DEVICE = GENERAL_INFO.field("DeviceID", 80, 16);

    /** LIDs: h1 1, s1 2, s2 3, and 4 and 5 for the two ports of h2. */
    private final SimFixture sim = new SimFixture(SimFixture.fabric("h1:1-s1:1 s1:2-s2:2 s1:3-h2:1 s2:3-h2:2"));

    @TempDir
    Path folder;

    private SessionOptions keyed;

    @BeforeEach
    void harden() throws IOException {
        KeyFolder.harden(sim, folder);
        keyed = SessionOptions.DEFAULT.withKeys(folder);
    }

    @AfterEach
    void close() {
        sim.close();
    }

    private static Address lid(int lid) {
        return Address.of(new Lid(lid));
    }

    private static Address route(String route) {
        return Address.of(Route.parse(route));
    }

    private static <T> Reply<T> ask(MadSession session, Address address, Layout<T> layout) {
        return session.call(Request.get(address, layout, 0));
    }

    private static long keyAt(MadSession session, Address address) {
        return session.get(address, PortInfo.LAYOUT, 0).get(PortInfo.M_KEY) - KeyFolder.M_KEYS;
    }

    @Test
    void eachPortGetsItsOwnKeyHoweverItIsAddressed() {
        MadSession session = sim.open(keyed);
        assertThat(ask(sim.open(), route("0"), NodeInfo.LAYOUT).ok()).isFalse();
        assertThat(keyAt(session, route("0"))).isEqualTo(1);
        assertThat(keyAt(session, route("0,1,3"))).isEqualTo(4);
        assertThat(keyAt(session, route("0,1,2,3"))).isEqualTo(5);
        assertThat(keyAt(session, lid(4))).isEqualTo(4);
        assertThat(keyAt(session, lid(5))).isEqualTo(5);
        assertThat(keyAt(session, Address.of(new Lid(2), Route.parse("0,2,3")))).isEqualTo(5);
    }

    @Test
    void aKeyThatWasGivenWinsOverTheFolder() {
        sim.plant("mkey s2 7");
        assertThat(ask(sim.open(keyed.withMKey(7)), lid(3), NodeInfo.LAYOUT).ok())
                .isTrue();
    }

    @Test
    void theVendorKeyIsSentAndIsInNoAnswer() {
        sim.add(new TestAgent(
                GENERAL_INFO,
                request -> SimulatedAnswer.of(request.data(GENERAL_INFO).toBuilder()
                        .set(DEVICE, 0xd2f0)
                        .build())));
        assertThat(ask(sim.open(), lid(3), GENERAL_INFO).ok()).isFalse();
        Reply<Void> reply = ask(sim.open(keyed), lid(3), GENERAL_INFO);
        assertThat(HexFormat.of().formatHex(reply.data().bytes())).contains("d2f0");
        assertThat(HexFormat.of().formatHex(reply.mad())).doesNotContain("5ec2e7");
    }

    @Test
    void theSubnetAdministratorIsAskedOnceForALidThatTheFolderLacks() throws IOException {
        Files.delete(folder.resolve("guid2lid"));
        MadSession session = sim.open(keyed);
        assertThat(keyAt(session, lid(5))).isEqualTo(5);
        long sent = session.sent();
        assertThat(keyAt(session, lid(5))).isEqualTo(5);
        assertThat(session.sent()).isEqualTo(sent + 1);
        assertThat(ask(session, lid(99), NodeInfo.LAYOUT).failure()).hasMessageContaining("guid2lid does not list");
    }

    @Test
    void aNewSessionSeesChangedFilesAndATimeoutNamesTheFileThatLacksThePort() throws IOException {
        assertThat(keyAt(sim.open(keyed), route("0,1"))).isEqualTo(2);
        Files.writeString(folder.resolve("guid2mkey"), "0x1 0x1\n");
        assertThat(ask(sim.open(keyed), route("0,1"), NodeInfo.LAYOUT).failure())
                .hasMessageContaining("guid2mkey does not list");
        Files.writeString(folder.resolve("neighbors"), "");
        assertThat(ask(sim.open(keyed), route("0,1"), NodeInfo.LAYOUT).failure())
                .hasMessageContaining("neighbors does not list");
    }

    @Test
    void anEmptyFileOfKeysIsNamedToo() throws IOException {
        Files.writeString(folder.resolve("guid2vskey"), "");
        assertThat(ask(sim.open(keyed), lid(3), GENERAL_INFO).failure())
                .hasMessageContaining("guid2vskey does not list");
    }

    @Test
    void aLimitedMemberHearsOnlyFromFullMembersAndTheAdministrator() {
        sim.plant("pkey all limited 2", "pkey s2 full");
        MadSession session = sim.open(keyed);
        assertThat(session.localPort().isLimitedMember()).isTrue();
        assertThat(session.get(lid(2), PKeyTable.LAYOUT, 0).get(PKeyTable.KEYS, 2))
                .isEqualTo(0x7fff);
        assertThat(ask(session, lid(2), PortCounters.LAYOUT).failure()).hasMessageContaining("limited member");
        assertThat(ask(session, lid(3), PortCounters.LAYOUT).ok()).isTrue();
        assertThat(session.call(Request.table(lid(1), NodeRecord.LAYOUT.builder(), 0))
                        .records())
                .hasSize(5);
    }

    @Test
    void aSwitchPortHasItsHostsPartitionsUntilItIsGivenOthers() {
        sim.plant("partition h[1-2] 0x10 full", "partition h2 0x10 limited", "partition s2 3 0x10 none");
        MadSession session = sim.open(keyed);
        assertThat(session.get(lid(1), PKeyTable.LAYOUT, 0).get(PKeyTable.KEYS, 1))
                .isEqualTo(0x8010);
        assertThat(session.get(lid(4), PKeyTable.LAYOUT, 0).get(PKeyTable.KEYS, 1))
                .isEqualTo(0x10);
        assertThat(session.get(lid(2), PKeyTable.LAYOUT, PKeyTable.modifier(3, 0))
                        .get(PKeyTable.KEYS, 1))
                .isEqualTo(0x10);
        assertThat(session.get(lid(3), PKeyTable.LAYOUT, PKeyTable.modifier(3, 0))
                        .get(PKeyTable.KEYS, 1))
                .isZero();
        assertThat(session.get(lid(3), PortInfo.LAYOUT, 3).get(PortInfo.ENFORCE_INBOUND))
                .isOne();
    }

    @Test
    void onlyTheEntryWithTheDefaultKeyReachesAnAgent() {
        sim.plant("pkey h1 full 3");
        assertThat(ask(sim.open(), lid(2), PortCounters.LAYOUT).ok()).isTrue();
        assertThat(ask(sim.open(SessionOptions.DEFAULT.withPKeyIndex(0)), lid(2), PortCounters.LAYOUT)
                        .ok())
                .isFalse();
    }
}
