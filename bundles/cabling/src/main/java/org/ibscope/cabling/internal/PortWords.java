package org.ibscope.cabling.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.hardware.Cages;
import org.ibscope.util.Text;

/** Port numbers in a sentence. */
final class PortWords {
    private PortWords() {}

    /** "port 3", or "ports 3, 4 and 9". */
    static String ports(List<Integer> numbers) {
        return (numbers.size() == 1 ? "port " : "ports ") + Text.all(numbers);
    }

    /** A sentence for each twin-port cage that has several of these ports. */
    static List<String> sharedCages(Node node, List<Integer> numbers) {
        return byCage(node, numbers).entrySet().stream()
                .map(cage -> "Ports " + Text.all(cage.getValue()) + " share twin-port cage " + cage.getKey())
                .toList();
    }

    /** Only the cages that have several of these ports. */
    static Map<Integer, List<Integer>> byCage(Node node, List<Integer> numbers) {
        Map<Integer, List<Integer>> cages = new TreeMap<>();
        numbers.stream()
                .sorted()
                .forEach(port -> Cages.twinCage(node, port)
                        .ifPresent(cage -> cages.computeIfAbsent(cage, unused -> new ArrayList<>())
                                .add(port)));
        cages.values().removeIf(ports -> ports.size() < 2);
        return cages;
    }
}
