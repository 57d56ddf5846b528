package org.ibscope.discovery.internal.print;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.file.TopologyFile;
import org.ibscope.fabric.file.TopologyJson;
import org.ibscope.mad.Guid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.NodeType;
import org.junit.jupiter.api.Test;

class PrinterTest {
    private static final List<String> PIECES =
            List.of("a", " ", "\"", "#", "'", "' - '", " lid 5 ", "4xSDR", "[1]", "\\", "(", ")", "<b>&", ",");

    private static Fabric named(String first, String second) {
        FabricBuilder fabric = new FabricBuilder();
        fabric.node(new Guid(0x10), NodeType.SWITCH, 4)
                .description(first)
                .port(3)
                .rate(LinkRate.parse("4xNDR"));
        fabric.node(new Guid(0x20), NodeType.CA, 1).description(second).port(1).rate(LinkRate.parse("4xNDR"));
        return fabric.connect(new PortId(new Guid(0x10), 3), new PortId(new Guid(0x20), 1))
                .build();
    }

    private static String print(Consumer<PrintWriter> printer) {
        StringWriter text = new StringWriter();
        printer.accept(new PrintWriter(text));
        return text.toString();
    }

    private static Fabric reread(String text) throws IOException {
        Path file = Files.createTempFile("printed", ".topo");
        try {
            return TopologyFile.read(Files.writeString(file, text));
        } finally {
            Files.delete(file);
        }
    }

    @Property(seed = "1", tries = 300)
    void anyNameSurvivesPrintingAndReading(@ForAll long seed, @ForAll boolean grouped) throws IOException {
        Random random = new Random(seed);
        Supplier<String> name = () -> random.ints(random.nextInt(5), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining());
        Fabric fabric = named(name.get(), name.get());
        Fabric copy = reread(
                print(out -> new NetDiscoverPrinter(fabric, NodeNames.NONE, out).topology(false, grouped, List.of())));
        assertThat(copy.nodes().stream().map(Node::description))
                .containsExactlyElementsOf(
                        fabric.nodes().stream().map(Node::description).toList());
        assertThat(copy.complete()).isTrue();
        assertThat(copy.links()).singleElement().extracting(Link::rate).hasToString("4xNDR");
    }

    @Test
    void thePortListReadsBack() throws IOException {
        Fabric copy =
                reread(print(out -> new NetDiscoverPrinter(named("a #'1'", "b\" )"), NodeNames.NONE, out).ports()));
        assertThat(copy.links()).singleElement().hasToString("a #'1' port 3 <-> b\" ) port 1");
    }

    @Test
    void namesStayTextInDotCsvAndJson() {
        Fabric fabric = named("x\"];evil[\\N&lt;", "=cmd|'/c x',\"\033");
        assertThat(print(out -> Exports.dot(fabric, out))).contains("[label=\"x\\\"];evil[\\\\N&amp;lt;\", shape=box]");
        assertThat(print(out -> Exports.csv(fabric, out))).contains(",ca,\"'=cmd|'/c x',\"\" \",,4x,NDR\n");
        assertThat(print(out -> TopologyJson.of(fabric).print(out)))
                .contains("\"description\": \"x\\\"];evil[\\\\N&lt;\"");
    }
}
