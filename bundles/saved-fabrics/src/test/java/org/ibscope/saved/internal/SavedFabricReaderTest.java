package org.ibscope.saved.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.SnapshotReader;
import org.ibscope.util.InputException;
import org.junit.jupiter.api.Test;

class SavedFabricReaderTest {
    private static final long SWITCH = 0xb8599f0300000010L;
    /** A host on a port of the one switch. */
    private record Host(int port, long guid, int lid) {}

    private enum Form {
        DB_CSV {
            @Override
            String of(List<Host> hosts) {
                return "START_NODES\nNodeGUID,NodeDesc,NodeType,NumPorts\n0x%x,\"leaf, top\",2,40\n".formatted(SWITCH)
                        + lines(hosts, host -> "0x%x,h%d,1,1".formatted(host.guid, host.port))
                        + "END_NODES\nSTART_PORTS\nPortNum,NodeGuid,PortGuid,LID,PortState,PortPhyState,LinkWidthActv,LinkSpeedActv\n"
                        + lines(
                                hosts,
                                host -> "1,0x%1$x,0x%1$x,%2$d,4,5,2,1024\n%3$d,0x%4$x,0x%4$x,1,4,5,2,1024"
                                        .formatted(host.guid, host.lid, host.port, SWITCH))
                        + "END_PORTS\nSTART_LINKS\nNodeGuid1,PortNum1,NodeGuid2,PortNum2\n"
                        + lines(hosts, host -> "0x%x,1,0x%x,%d".formatted(host.guid, SWITCH, host.port))
                        + "END_LINKS\n";
            }
        },
        LST {
            @Override
            String of(List<Host> hosts) {
                String end =
                        "{ %s Ports:%02X SystemGUID:%3$016x NodeGUID:%3$016x PortGUID:%3$016x VenID:0002C9 DevID:D2F0 Rev:000000A1 {%4$s} LID:%5$04X PN:%6$02X } ";
                return lines(
                        hosts,
                        host -> end.formatted("SW", 40, SWITCH, "leaf, top", 1, host.port)
                                + end.formatted("CA", 1, host.guid, "h" + host.port, host.lid, 1)
                                + "PHY=4x LOG=ACT SPD=50");
            }
        },
        LINK_INFO {
            @Override
            String of(List<Host> hosts) {
                String rate = "[  ] ==( 4X 53.125 Gbps Active/  LinkUp)==> ";
                return "Switch: 0x%016x leaf, top:\n".formatted(SWITCH)
                        + lines(
                                hosts,
                                host -> "1 %d%s%d 1[  ] \"h%d\" ( )".formatted(host.port, rate, host.lid, host.port))
                        + lines(
                                hosts,
                                host -> "CA: h%d:\n0x%016x %d 1%s1 %d[  ] \"leaf, top\" ( )"
                                        .formatted(host.port, host.guid, host.lid, rate, host.port));
            }
        };

        abstract String of(List<Host> hosts);
    }

    private static String lines(List<Host> hosts, Function<Host, String> line) {
        return hosts.stream().map(host -> line.apply(host) + "\n").collect(Collectors.joining());
    }

    private static List<Host> hosts(long seed) {
        Random random = new Random(seed);
        return IntStream.rangeClosed(1, 1 + random.nextInt(40))
                .mapToObj(port -> new Host(port, random.nextLong() << 8 | port, 100 * port + random.nextInt(100)))
                .toList();
    }

    private static Optional<Snapshot> read(String name, String text) {
        return new SavedFabricReader().read(SnapshotReader.Input.of(Path.of(name), text.getBytes(UTF_8)));
    }

    private static List<Host> hostsOf(Fabric fabric) {
        return fabric.links().stream()
                .map(link -> new Host(
                        link.a().number(),
                        link.b().node().guid().value(),
                        link.b().lid().value()))
                .toList();
    }

    @Property(seed = "1", tries = 150)
    void eachFormGivesItsCables(@ForAll Form form, @ForAll long seed, @ForAll boolean fromWindows) {
        String text = form.of(hosts(seed));
        Fabric fabric = read("f", fromWindows ? "\ufeffSaved on Monday\r\n\r\n" + text.replace("\n", "\r\n") : text)
                .orElseThrow()
                .fabric();
        assertThat(hostsOf(fabric)).containsExactlyInAnyOrderElementsOf(hosts(seed));
        assertThat(fabric.complete()).isTrue();
        assertThat(fabric.links())
                .allSatisfy(
                        link -> assertThat(link.rate() + " " + link.a().node().description())
                                .isEqualTo("4xHDR leaf, top"));
    }

    /** Nothing shows that an .lst lacks its last lines, so that form is left out. */
    @Property(seed = "1", tries = 400)
    void aFileThatIsCutShortIsNeverWholeAndNeverWrong(@ForAll boolean isCsv, @ForAll long seed) {
        String text = (isCsv ? Form.DB_CSV : Form.LINK_INFO).of(hosts(seed));
        try {
            read("f", text.substring(0, new Random(seed).nextInt(text.length() - 1)))
                    .map(Snapshot::fabric)
                    .ifPresent(fabric -> {
                        assertThat(fabric.complete()).isFalse();
                        assertThat(hosts(seed)).containsAll(hostsOf(fabric));
                    });
        } catch (InputException refusal) {
            assertThat(refusal).hasMessageStartingWith("f");
        }
    }

    @Test
    void whatCannotBePlacedIsRefusedOrIsAGap() {
        String text = Form.DB_CSV.of(List.of(new Host(7, 0x10, 9)));
        assertThatThrownBy(() -> read("f", text.replace("PortNum2", "Port2")))
                .hasMessageContainingAll("12", "lacks PortNum2");
        assertThatThrownBy(() -> read("f", text.replace("0x10,1,0x", "1.6E+01,1,0x")))
                .hasMessageContainingAll("13", "not a whole number");
        assertThatThrownBy(() -> read("f", text + text)).hasMessageContaining("a second section NODES");
        assertThat(read("f", text.replace("1024", "16777216"))
                        .orElseThrow()
                        .fabric()
                        .gaps())
                .singleElement()
                .asString()
                .contains("a speed code that ibscope does not know");
    }

    @Test
    void aKnownFormatIsRefusedByItsName() {
        assertThatThrownBy(() -> read("f", "dump_ucast_routes: Switch 0x1\n"))
                .hasMessageContaining("forwarding tables (.fdbs)");
        assertThatThrownBy(() -> read("ibdiagnet2.pm", "Port=1\n")).hasMessageContaining("a .pm file");
        assertThat(read("f", "Switch 8 \"a\"\n")).isEmpty();
    }
}
