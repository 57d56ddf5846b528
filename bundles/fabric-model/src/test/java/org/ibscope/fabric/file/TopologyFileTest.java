package org.ibscope.fabric.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.util.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TopologyFileTest {
    private static final String SAMPLE = sample();
    private static final String PORT_LIST = """
            DR path slid 0; dlid 0; 0 -> new Channel Adapter {0002c90300000100} portnum 1 lid 0-0 ""
            CA    12  2 0x0002c90300000102 2x HDR - SW     1  2 0x0002c90300000010 ( 'it' - 's' - 'sw' )
            CA     8  1 0x0002c90300000101 4x FDR10 - SW     1  1 0x0002c90300000010 ( 'it' - 's' - 'sw' )
            SW     1  3 0x0002c90300000010 4x SDR                                    'sw'
            SW     1  2 0x0002c90300000010 2x HDR - CA    12  2 0x0002c90300000102 ( 'sw' - 'it' - 's' )
            SW     1  1 0x0002c90300000010 4x FDR10 - CA     8  1 0x0002c90300000101 ( 'sw' - 'it' - 's' )
            """;

    private static String sample() {
        try (InputStream in = TopologyFileTest.class.getResourceAsStream("/small.topo")) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Fabric read(byte[] content) throws IOException {
        Path file = Files.createTempFile("sample", ".topo");
        try {
            return TopologyFile.read(Files.write(file, content));
        } finally {
            Files.delete(file);
        }
    }

    private static Fabric read(String content) throws IOException {
        return read(content.getBytes(UTF_8));
    }

    private static List<String> cables(Fabric fabric) {
        return fabric.links().stream().map(link -> link + " " + link.rate()).toList();
    }

    /** Everything that a text file can say. */
    private static String digest(Fabric fabric) {
        return fabric.gaps() + " " + fabric.origin() + cables(fabric)
                + fabric.nodes().stream()
                        .map(node -> node.description()
                                + node.info()
                                + node.switchInfo()
                                + node.ports().stream()
                                        .map(port -> port.guid() + " " + port.lid() + " " + port.lmc())
                                        .toList())
                        .toList();
    }

    @Test
    void readsEveryKindOfNodeAndCable() throws IOException {
        Fabric fabric = read(SAMPLE);
        assertThat(fabric.complete()).isTrue();
        assertThat(fabric.census()).isEqualTo("2 switches, 1 CA, 1 router, 5 cables");
        assertThat(fabric.nodes().get(0).description()).isEqualTo("rack #1 \"top\" ");
        assertThat(cables(fabric))
                .containsExactly(
                        "rack #1 \"top\" port 1 <-> alpha mlx4_0 port 1 4xFDR",
                        "rack #1 \"top\" port 2 <-> gate port 1 1xSDR",
                        "rack #1 \"top\" port 5 <-> rack #1 \"top\" port 6 4xXDR",
                        "rack #1 \"top\" port 200 <-> edge port 3 4xFDR10",
                        "edge port 1 <-> alpha mlx4_0 port 2 2xHDR");
        Port second = fabric.port(new PortId(new Guid(0x2c90300000100L), 2));
        assertThat(List.<Object>of(
                        second.guid().value(),
                        second.lid().value(),
                        second.lmc(),
                        second.peer().lid().value()))
                .containsExactly(0x2c90300000102L, 12, 2, 2);
        assertThat(fabric.origin()).hasToString("alpha mlx4_0 port 1");
    }

    static Stream<String> savedOtherwise() {
        String warning =
                "src/query_smp.c:199; umad (DR path slid 0; dlid 0; 0,1,7 Attr 0xff90:1) bad status 110; Connection timed out\n";
        return Stream.of(
                SAMPLE.replace("\n", "\r\n"),
                SAMPLE.replace("\n", "\r"),
                SAMPLE.replace("\n", "\r\r\n"),
                SAMPLE.replace("\t", ""),
                SAMPLE.replace("\t", "    "),
                SAMPLE.replace("\n", "  \n   "),
                SAMPLE.replace("\n\n", "\n"),
                SAMPLE.strip(),
                "\ufeff" + SAMPLE,
                "=~=~= PuTTY log =~=~=\n\033]0;root@a\007\033[01;32m[root@a ~]#\033[00m ibnetdiscover\n[1]+  Done  sleep 1\n\033[?2004l"
                        + SAMPLE + "[root@a ~]# ",
                "ibwarn: [77] mad_rpc: _do_madrpc failed; dport (Lid 5)\n"
                        + SAMPLE.replace("devid=0x1003\n", "devid=0x1003\n" + warning),
                SAMPLE.replace("\"edge\" lid 2 4xFDR10", "\"ed" + warning + warning + "ge\" lid 2 4xFDR10")
                        .replace("caguid=0x2c9", "caguid=0x2cibwarn: [9] x: y\n9"),
                SAMPLE.replaceAll("(?m)(x[A-Z]DR(10)?)$", "$1 s=4 w=2 v=4"),
                SAMPLE.replace(
                                "\nvendid=0x2c9\ndevid=0x1003",
                                "\nChassis 1 (guid 0x1)\nHostname: x\n\n# Spine Nodes\n# Chassis CAs\nvendid=0x2c9\ndevid=0x1003")
                        .replace("sysimgguid=0x2c90300000103", "sysimgguid=0x2c90300000103\t\t# Chassis 1 (x) slot 2")
                        .replace("[200]", "[200][ext 4]")
                        .replace("(2c90300000020)", "(2c90300000020)\t# ISR9288 Line 1 Chip 1")
                        .replace("\nRt", "\nNon-Chassis Nodes\nRt"));
    }

    @ParameterizedTest(name = "form {index}")
    @MethodSource
    void savedOtherwise(String text) throws IOException {
        assertThat(digest(read(text))).isEqualTo(digest(read(SAMPLE)));
    }

    @Test
    void readsUtf16AsPowerShellWritesIt() throws IOException {
        assertThat(digest(read(("\ufeff" + SAMPLE).getBytes(StandardCharsets.UTF_16LE))))
                .isEqualTo(digest(read(SAMPLE)));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFileCutAnywhereIsIncompleteOrRefused(boolean portList) throws IOException {
        String whole = portList ? PORT_LIST : SAMPLE;
        int incomplete = 0;
        for (int length = 0; length < whole.length() - 1; length++) {
            try {
                assertThat(read(whole.substring(0, length)).complete())
                        .as("cut after: %s", whole.substring(0, length))
                        .isFalse();
                incomplete++;
            } catch (InputException e) {
                assertThat(length)
                        .as("refused only before the first node: %s", e.getMessage())
                        .isLessThan(whole.indexOf(portList ? "\nCA" : "\nvendid") + 20);
            }
        }
        assertThat(incomplete).isGreaterThan(whole.length() / 2);
    }

    @Test
    void letterCaseChangesOnlyTheNames() throws IOException {
        for (String text : List.of(SAMPLE, PORT_LIST)) {
            assertThat(digest(read(text.toUpperCase(Locale.ROOT)))).isEqualToIgnoringCase(digest(read(text)));
            assertThat(digest(read(text.toLowerCase(Locale.ROOT)))).isEqualToIgnoringCase(digest(read(text)));
        }
    }

    @Test
    void aCutFileKeepsWhatNeighboursSayOfTheMissing() throws IOException {
        Fabric fabric = read(SAMPLE.substring(0, SAMPLE.indexOf("\nvendid=0x2c9\ndevid=0x1003")));
        assertThat(cables(fabric)).isEqualTo(cables(read(SAMPLE)));
        assertThat(fabric.gaps().get(0).problem()).contains("incomplete", "2 nodes");
    }

    @Property(seed = "1", tries = 400)
    void damageGivesAFabricOrAnErrorWithItsLine(@ForAll long seed, @ForAll boolean portList) throws IOException {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder(portList ? PORT_LIST : SAMPLE);
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int at = random.nextInt(text.length() - 5);
            text.replace(
                    at,
                    at + random.nextInt(4),
                    String.valueOf("0199\"[]#( \nfx".charAt(random.nextInt(13))).repeat(random.nextInt(3)));
        }
        try {
            assertThat(read(text.toString()).links())
                    .allMatch(link ->
                            link.a().peer().equals(link.b()) && link.b().peer().equals(link.a()));
        } catch (InputException e) {
            assertThat(e).hasMessageMatching(".*\\.topo, line \\d+: .+");
        }
    }

    @Test
    void refusesWhatIsNoTopologyOrContradictsItself() {
        Map.of(
                        "",
                        "line 1: not a topology: the file is empty",
                        "# a\n\nname,port\nx,1\n",
                        "line 3: not a topology: it begins with 'name,port'",
                        "\0\1\2",
                        "binary",
                        SAMPLE + SAMPLE,
                        "is described again, after line 10",
                        SAMPLE.replace("[2]\t\"R", "[201]\t\"R"),
                        "line 12: port '201' is not between 1 and 200",
                        SAMPLE.replace("\"[200]", "\"[199]"),
                        "is cabled both to",
                        SAMPLE.replace("\"[3]", "\"[9]"),
                        "line 15: 'S-0002c90300000020' has no port 9",
                        SAMPLE.replace("4xFDR10\n", "4xZDR\n"),
                        "line 15: link rate '4xZDR'",
                        "Switch 8 \"a\"\ninclude other\n",
                        "line 2: include")
                .forEach((text, message) -> assertThatThrownBy(() -> read(text))
                        .isInstanceOf(InputException.class)
                        .hasMessageContaining(message));
    }

    @Test
    void readsAPortListAndJoinsAnAdaptersPorts() throws IOException {
        Fabric fabric = read(PORT_LIST);
        assertThat(fabric.complete()).isTrue();
        assertThat(fabric.census()).isEqualTo("1 switch, 1 CA, 2 cables");
        assertThat(cables(fabric))
                .containsExactly("sw port 1 <-> it' - 's port 1 4xFDR10", "sw port 2 <-> it' - 's port 2 2xHDR");
    }

    @Test
    void readsIbsimsShortForm() throws IOException {
        Fabric fabric = read(
                "Switch 8 \"top\"\n[1] \"h 1\"[2] w=1 s=2\n[2] \"h2\" [1]\n\nHca\t2 \"h 1\"\n[2] \"top\"[1]\n\nHca 1 \"h2\"\n[1] \"top\"[2]\n");
        assertThat(fabric.complete()).isTrue();
        assertThat(cables(fabric)).containsExactly("top port 1 <-> h 1 port 2 1xDDR", "top port 2 <-> h2 port 1 null");
        assertThat(fabric.nodes().stream().map(node -> node.guid().value()))
                .containsExactly(0x200000L, 0x100000L, 0x100003L);
    }
}
