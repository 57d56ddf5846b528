package org.ibscope.repair.internal.impact;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.NodeFinder;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.fabric.names.HostList;
import org.ibscope.fabric.names.NodeNameIndex;
import org.ibscope.mad.NodeType;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/** Reads the nodes and ports of a command line. The results belong to the fabric with its planes merged. */
public final class Targets {
    private static final Pattern RANGE = Pattern.compile("(\\d{1,3})(?:-(\\d{1,3}))?");

    private final Fabric scanned;
    private final Planes planes;
    private final NodeNameIndex index;
    private final Function<Node, PortLabels> labels;

    /** {@code labels} is asked only about a node for which the user gave a label. */
    public Targets(Fabric scanned, Function<Node, PortLabels> labels) {
        this.scanned = scanned;
        this.labels = labels;
        planes = Planes.of(scanned);
        index = new NodeNameIndex(planes.merged());
    }

    /** NODE [PORTS], any number of times. A number after a node is its port, and not the LID of another. */
    Outage outage(List<String> words) {
        List<Outage> parts = new ArrayList<>();
        for (int i = 0; i < words.size(); i++) {
            List<String> names = isList(words.get(i)) ? HostList.expand(words.get(i)) : List.of(words.get(i));
            if (i + 1 < words.size() && isPorts(words.get(i + 1))) {
                String ports = words.get(++i);
                names.stream()
                        .map(this::node)
                        .forEach(node -> numbers(node, ports).forEach(number -> parts.add(Outage.of(node, number))));
            } else {
                names.stream().flatMap(this::wholeHostOrNode).map(Outage::of).forEach(parts::add);
            }
        }
        return Outage.join(parts);
    }

    /** Whole switches only. A word may list several, with commas. */
    Set<Node> switches(List<String> words) {
        List<Node> named = words.stream()
                .flatMap(word -> isList(word) ? HostList.expand(word).stream() : Stream.of(word))
                .flatMap(this::wholeHostOrNode)
                .toList();
        named.stream().filter(node -> !node.isSwitch()).findFirst().ifPresent(node -> {
            throw new InputException("--batches takes whole switches, and " + node + " is not one");
        });
        if (words.stream().skip(1).anyMatch(Targets::isPorts)) {
            throw new InputException("--batches takes whole switches by name or GUID, and no ports");
        }
        return Set.copyOf(named);
    }

    private static boolean isList(String word) {
        return word.matches("\\S*\\[\\d.*|[a-zA-Z][\\w.-]*(,[a-zA-Z][\\w.-]*)+");
    }

    /** The first node of each word that names any. */
    static List<String> nodeNames(List<String> words) {
        return IntStream.range(0, words.size())
                .filter(i -> i == 0 || !isPorts(words.get(i)))
                .mapToObj(words::get)
                .map(word -> isList(word) ? HostList.expand(word).get(0) : word)
                .toList();
    }

    private static boolean isPorts(String word) {
        return Stream.of(word.split(",", -1))
                .allMatch(item -> RANGE.matcher(item).matches() || PortLabels.isLabel(item));
    }

    /** The chips of a director of this name. */
    private List<Node> chassis(String name) {
        String start = NodeNameIndex.fold(name) + "/";
        return planes.merged().nodes(NodeType.SWITCH).stream()
                .filter(chip -> NodeNameIndex.systemName(chip.description())
                        .filter(own -> NodeNameIndex.fold(own).startsWith(start))
                        .isPresent())
                .toList();
    }

    private Stream<Node> wholeHostOrNode(String name) {
        if (!chassis(name).isEmpty()) {
            return chassis(name).stream();
        }
        List<Node> found = nodes(name);
        boolean isHost = found.stream()
                        .map(node ->
                                HostName.of(node).<Object>map(HostName::host).orElse(node))
                        .distinct()
                        .count()
                == 1;
        return isHost ? found.stream() : Stream.of(node(name));
    }

    private List<Node> nodes(String name) {
        Set<Node> whole = index.find(name);
        return !whole.isEmpty()
                ? List.copyOf(whole)
                : NodeFinder.all(scanned, name).stream()
                        .flatMap(node -> Stream.ofNullable(planes.merged()
                                .node(planes.whole(new PortId(node.guid(), 0)).node())))
                        .distinct()
                        .toList();
    }

    private Node node(String name) {
        return NodeFinder.one(chassis(name).isEmpty() ? nodes(name) : chassis(name), name);
    }

    /** One port, by its number or its label. */
    public Port port(String node, String port) {
        if (!port.matches("\\d{1,3}") && !PortLabels.isLabel(port)) {
            throw new InputException(Text.quote(port) + " is not one port's number, or a label such as 17/2");
        }
        Node found = node(node);
        int number = numbers(found, port).get(0);
        return Optional.ofNullable(found.port(number))
                .orElseThrow(() -> new InputException("no cable was seen in " + found + " port " + number));
    }

    private List<Integer> numbers(Node node, String list) {
        List<Integer> numbers = Stream.of(list.split(",", -1))
                .flatMap(item -> item(node, item).boxed())
                .toList();
        numbers.stream()
                .filter(number -> number < 1 || number > node.portCount())
                .findFirst()
                .ifPresent(number -> {
                    throw new InputException(
                            node + " has no port " + number + "; it has " + Text.count(node.portCount(), "port"));
                });
        return numbers;
    }

    private IntStream item(Node node, String item) {
        Matcher range = RANGE.matcher(item);
        if (!range.matches()) {
            return IntStream.of(labels.apply(node).number(node, item));
        }
        int first = Integer.parseInt(range.group(1)),
                last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
        if (last < first) {
            throw new InputException("the ports " + Text.quote(item) + " must go upward");
        }
        return IntStream.rangeClosed(first, last);
    }
}
