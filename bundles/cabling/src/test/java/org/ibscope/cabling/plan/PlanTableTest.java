package org.ibscope.cabling.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ibscope.util.InputException;
import org.ibscope.util.UserFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlanTableTest {
    private static List<String> read(byte[] bytes) {
        return PlanTable.read(Path.of("plan"), UserFiles.text(bytes)).orElseThrow().cables().stream()
                .map(PlannedCable::toString)
                .toList();
    }

    private static List<String> read(String text) {
        return read(text.getBytes(StandardCharsets.UTF_8));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "leaf0,16,node1,1",
                "leaf0, 16, \"node1\", 1,a note",
                "Hall 2\n\n,,,\n,leaf0,Port 16,node1,P1\n,,,,\n",
                "sep=;\r\nleaf0;16,0;node1;1.0\r\n",
                "Gerät\tAnschluss\tGegenstelle\tAnschluss\nleaf0\t16\t\"node1\"\t1",
                "Plan, hall 2, rev 3\nSwitch,Port,Host,Port\nleaf0,16,node1,1\nleaf0,17,,\nRack 2,,,",
                "Port,Host,Port,Switch\n1,node1,16,leaf0",
                "Node,Port,Node,Port\nleaf0,16,node1,1",
                "Switch,Port,Switch,Port\nleaf0,16,node1,1",
                "Device,Port,Peer,Peer Port\nleaf0,16,node1,1",
                "Cable ID,SRC_PORT,dst_port,Destination,Source,Length,Notes\n7,16,1,node1,leaf0,3m,\"two\nlines\"",
                "Switch Name,Switch Port,Hostname,HCA Port\nleaf0,16,node1,1",
                "Device A,Port A,Device B,Port B\nleaf0,16,node1,1",
                "node1,port1,node2,port2\nleaf0,16,node1,1",
                ",rack,#Fields:StartDevice,StartPort,EndDevice,EndPort\n,r1,leaf0,Port 16,node1,IB Port 1",
                "Hall 2\nLocal;Remote;Notes\nleaf0-16;node1:1;3 m",
                "From,To\nleaf0/P16,node1 port 1",
                "#StartDevice,StartPort,EndDevice,EndPort,LinkType\nleaf0,Port 16,node1,Port 1, Data"
            })
    void readsTablesAsPeopleWriteThem(String text) {
        assertThat(read(text)).containsExactly("leaf0 port 16 <-> node1 port 1");
    }

    @Test
    void readsGuidsAdaptersAndBlades() {
        assertThat(read("0xab,1,0c42:a103:0000:0010,2\nh,h ibp1s0,core,Blade 3_Port 2/20\nh,mlx5_1,b8599f0300000010,3"))
                .containsExactly(
                        "0x00000000000000ab port 1 <-> 0x0c42a10300000010 port 2",
                        "h ibp1s0 <-> core/L03/U2 port 20",
                        "h mlx5_1 <-> 0xb8599f0300000010 port 3");
        assertThat(read("Host,HCA,Switch,Port\nh,mlx5_1,leaf0,3")).containsExactly("h mlx5_1 <-> leaf0 port 3");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a,x,b,2",
                "a,16.5,b,2",
                "a,0,b,2",
                "a,16-Jan,b,2",
                "a,1,b",
                "a,,b,",
                ",1,b,2",
                "2.48E+15,1,b,2",
                "2481234567890120,1,b,2",
                "a,1,b,2,\"note\nc,1,d,1"
            })
    void refusesARowWithItsLine(String row) {
        assertThatThrownBy(() -> read("c,3,d,4\n\n" + row + "\ne,5,f,6"))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("plan, line 3: ");
    }

    @Test
    void aFailedFormulaIsNoComment() {
        assertThat(read("a,1,b,2\n# c,1,d,2\n#REF!,3,b,4"))
                .containsExactly("a port 1 <-> b port 2", "#REF! port 3 <-> b port 4");
    }

    @Test
    void portsThatMayBeOfEitherEndAreNotGuessedAt() {
        assertThat(PlanTable.read(Path.of("plan"), "Switch,Host,Port,Port\nleaf0,node1,16,1"))
                .isEmpty();
    }

    @Test
    void aBadFirstRowIsNotTakenForAHeader() {
        assertThatThrownBy(() -> read("a,1x,b,2\nc,3,d,4")).hasMessageStartingWith("plan, line 1: ");
    }

    @Property(tries = 200, seed = "1")
    void anyEncodingSeparatorAndLineEndGiveTheSameCables(@ForAll long seed) {
        Random random = new Random(seed);
        String charset =
                List.of("UTF-8", "UTF-16LE", "UTF-16BE", "windows-1252").get(random.nextInt(4));
        String separator = List.of(",", ";", "\t").get(random.nextInt(3));
        String end = List.of("\n", "\r\n", "\r").get(random.nextInt(3));
        int port = 1 + random.nextInt(254);
        String text = (charset.startsWith("UTF") && random.nextBoolean() ? "\ufeff" : "")
                + (random.nextBoolean() ? String.join(separator, "From", "Port", "To", "Port") + end : "")
                + String.join(separator, "\"MF0;Zürich,\"\"1\"\"\"", "" + port, "b", "1")
                + end;
        assertThat(read(text.getBytes(Charset.forName(charset))))
                .containsExactly("MF0;Zürich,\"1\" port " + port + " <-> b port 1");
    }

    @Test
    void aCellWithADeviceAndItsPortIsSplitAtTheLastThingThatIsAPort() {
        assertThat(read("Local,Remote\nib-leaf-01-31,gpu-07 HCA-2\nleaf2-3,gpu8"))
                .containsExactly("ib-leaf-01 port 31 <-> gpu-07 HCA-2", "leaf2 port 3 <-> gpu8");
        assertThatThrownBy(() -> read("Local,Remote\nleaf1,spine1"))
                .hasMessageContaining("line 2", "neither end has a port");
    }

    @Test
    void aCableAboveTheHeadingIsRefused() {
        assertThatThrownBy(() -> read("leaf0,1,node0,1\nSwitch,Port,Host,Port\nleaf0,2,node1,1"))
                .hasMessageStartingWith("plan, line 1: this looks like a cable");
    }

    @Test
    void aSecondTableBesideTheFirstIsRefused() {
        assertThatThrownBy(() -> read("Switch,Port,Host,Port,,Switch,Port,Host,Port\nleaf0,1,node0,1,,leaf1,1,node4,1"))
                .hasMessageStartingWith("plan, line 1: there are two tables");
    }
}
