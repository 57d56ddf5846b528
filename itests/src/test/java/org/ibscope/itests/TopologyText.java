package org.ibscope.itests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes a small fabric as ibnetdiscover would. A node whose name begins with "leaf" or "spine" is a switch. */
final class TopologyText {
    private static final int SWITCH_PORTS = 64;

    private record End(String node, int port) {}

    private final Map<String, Map<Integer, End>> nodes = new LinkedHashMap<>();

    TopologyText cable(String a, int aPort, String b, int bPort) {
        nodes.computeIfAbsent(a, unused -> new TreeMap<>()).put(aPort, new End(b, bPort));
        nodes.computeIfAbsent(b, unused -> new TreeMap<>()).put(bPort, new End(a, aPort));
        return this;
    }

    private static boolean isSwitch(String node) {
        return node.startsWith("leaf") || node.startsWith("spine");
    }

    private int number(String node) {
        return List.copyOf(nodes.keySet()).indexOf(node) + 1;
    }

    private String id(String node) {
        return "\"%s-%016x\"".formatted(isSwitch(node) ? "S" : "H", 0x100 * number(node));
    }

    Path write(Path file) throws IOException {
        StringBuilder text = new StringBuilder();
        nodes.forEach((node, cables) -> {
            text.append(
                    isSwitch(node)
                            ? "Switch\t%d %s\t# \"%s\" base port 0 lid %d lmc 0\n"
                                    .formatted(SWITCH_PORTS, id(node), node, number(node))
                            : "Ca\t1 %s\t# \"%s\"\n".formatted(id(node), node));
            cables.forEach((port, far) -> text.append("[%d]\t%s[%d]\t# %s\"%s\" lid %d 4xHDR\n"
                    .formatted(
                            port,
                            id(far.node),
                            far.port,
                            isSwitch(node) ? "" : "lid " + number(node) + " lmc 0 ",
                            far.node,
                            number(far.node))));
            text.append('\n');
        });
        return Files.writeString(file, text);
    }
}
