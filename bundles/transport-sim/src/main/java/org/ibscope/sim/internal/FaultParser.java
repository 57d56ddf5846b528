package org.ibscope.sim.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.names.HostKinds;
import org.ibscope.fabric.names.HostList;
import org.ibscope.fabric.sim.FaultArguments;
import org.ibscope.fabric.sim.FaultVerb;
import org.ibscope.fabric.sim.SimulatedNode;
import org.ibscope.fabric.sim.SimulatedPort;
import org.ibscope.mad.Guid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.pm.CounterGroup;
import org.ibscope.mad.pm.PortCounters;
import org.ibscope.mad.sa.MftRecord;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;

/** Parses and plants one fault: a line of a --faults file, or the arguments of the sim command. */
final class FaultParser implements FaultArguments {
    private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|(\\S+)");
    private static final Pattern COUNTER = Pattern.compile("(?i)(\\w+)=(\\w+)(?:\\+(\\d{1,15}(?:\\.\\d+)?)/s)?");
    private static final int MAX_MILLIS = 600_000;

    /** The partition table of a switch's port 0 has only 8 entries. */
    private static final int MAX_P_KEY_INDEX = 7;

    private static final int FULL_MEMBER = 0x8000;

    private final SimFabric fabric;
    private final Deque<String> words;

    private FaultParser(SimFabric fabric, List<String> words) {
        this.fabric = fabric;
        this.words = new ArrayDeque<>(words);
    }

    static void plant(SimFabric fabric, String line) {
        plant(
                fabric,
                WORD.matcher(line.replace('\u201c', '"').replace('\u201d', '"'))
                        .results()
                        .takeWhile(word -> !word.group().startsWith("#"))
                        .map(word -> word.group(word.group(1) != null ? 1 : 2))
                        .toList());
    }

    /** Parses all the words first, so that a bad line changes nothing. */
    static void plant(SimFabric fabric, List<String> words) {
        synchronized (fabric) {
            FaultParser reader = new FaultParser(fabric, words);
            Runnable change = reader.read();
            reader.requireEnd();
            fabric.traps.reporting(change);
            fabric.routes.invalidate();
        }
    }

    private Runnable read() {
        String verb = word("a fault");
        return switch (verb.toLowerCase(Locale.ROOT)) {
            case "dead" -> each(namedNodes(), true, (node, dead) -> node.dead = dead);
            case "alive" -> each(namedNodes(), false, (node, dead) -> node.dead = dead);
            case "loss" ->
                each(namedNodes(), number("the percentage", 100), (node, percent) -> node.lossPercent = percent);
            case "delay" ->
                each(namedNodes(), number("the delay", MAX_MILLIS), (node, millis) -> node.delayMillis = millis);
            case "busy" ->
                each(namedNodes(), number("the count", Integer.MAX_VALUE), (node, count) -> node.busyAnswers = count);
            case "redirect" ->
                each(
                        namedNodes(),
                        SimNode.Redirect.valueOf(choice("OFF", "ONCE", "FOREVER")),
                        (node, mode) -> node.redirect = mode);
            case "mkey" -> each(keyedPorts(), key(), (port, key) -> port.mKey = key);
            case "vskey" -> each(keyedPorts(), key(), (port, key) -> port.vendorKey = key);
            case "pkey" -> membership(namedNodes(), choice("FULL", "LIMITED").equals("LIMITED"));
            case "partition" -> words.size() == 4 ? switchPortPartition(namedPort()) : partition(namedHosts());
            case "refuse" ->
                each(namedNodes(), number("the attribute", 0xffff), (node, id) -> node.refusedSets.add(id));
            case "pull" ->
                each(cable(), true, (port, pulled) -> {
                    if (!port.pulled) {
                        countFalls(port, 1);
                    }
                    port.pulled = pulled;
                });
            case "flap" -> each(cable(), words.isEmpty() ? 1 : number("the number of times", 10_000), this::countFalls);
            case "plug" -> each(cable(), false, (port, pulled) -> port.pulled = pulled);
            case "rate" ->
                each(cable(), LinkRate.parse(word("a rate")), (port, rate) -> {
                    port.active = rate;
                    port.keepsRate = port.disabled || requireNonNull(port.cable).disabled;
                });
            case "reboot" ->
                each(
                        namedNodes(),
                        1,
                        (node, times) -> Stream.of(node.ports)
                                .filter(port -> port != null && port.number > 0)
                                .forEach(port -> {
                                    if (port.peer() != null) {
                                        countFalls(requireNonNull(port.cable), times);
                                    }
                                    port.disabled = false;
                                    port.counters.clearAll(fabric.now());
                                }));
            case "counter" -> counter(namedPort());
            case "join" ->
                join(
                        namedPort().endPort(),
                        Numbers.parseInt(
                                "the MLID",
                                word("an MLID"),
                                MftRecord.FIRST_MLID,
                                MftRecord.FIRST_MLID + Multicast.MAX_GROUPS - 1));
            case "attach" -> each(List.of(fabric), namedPort().endPort(), (subnet, port) -> subnet.local = port);
            case "sm" -> each(List.of(fabric), choice("OFF", "ON").equals("ON"), (subnet, on) -> subnet.managed = on);
            case "lmc" -> each(List.of(fabric), number("the LMC", 7), SimFabric::assignLids);
            default -> agentFault(verb);
        };
    }

    private void countFalls(SimPort port, int times) {
        port.counters.add(PortCounters.LINK_DOWNED.name(), times, fabric.now());
    }

    private void requireEnd() {
        if (!words.isEmpty()) {
            throw new InputException(
                    "did not expect " + Text.quote(words.getFirst()) + "; put a name with blanks in quotes");
        }
    }

    private Runnable agentFault(String name) {
        FaultVerb verb = fabric.agents.verbs().get(name.toLowerCase(Locale.ROOT));
        if (verb == null) {
            throw new InputException("there is no fault " + Text.quote(name) + "; ibscope sim --help lists them");
        }
        Runnable change = guarded(name, () -> verb.parser().apply(this));
        return () -> guarded(name, () -> {
            change.run();
            return change;
        });
    }

    private static Runnable guarded(String verb, Supplier<Runnable> agentCode) {
        try {
            return agentCode.get();
        } catch (InputException e) {
            throw e;
        } catch (Throwable e) {
            throw new IbException("the bundle that adds the fault " + Text.quote(verb) + " failed: " + e, e);
        }
    }

    private static <T, V> Runnable each(List<T> targets, V value, BiConsumer<T, V> change) {
        return () -> targets.forEach(target -> change.accept(target, value));
    }

    private Runnable membership(List<SimNode> nodes, boolean limited) {
        return each(nodes, words.isEmpty() ? 0 : number("the index", MAX_P_KEY_INDEX), (node, index) -> {
            node.limited = limited;
            node.pKeyIndex = index;
        });
    }

    private Runnable partition(List<SimNode> hosts) {
        return each(hosts, keyChange(), (node, change) -> node.otherPKeys = change.apply(node.otherPKeys));
    }

    private Runnable switchPortPartition(SimPort port) {
        if (!port.node.isSwitch() || port.number == 0) {
            throw new InputException("a PORT goes only with a switch, and must be one that takes a cable");
        }
        return each(List.of(port), keyChange(), (edge, change) -> edge.plantedPKeys = change.apply(edge.pKeys()));
    }

    /** Reads KEY full|limited|none, as what that does to a table. */
    private UnaryOperator<List<Integer>> keyChange() {
        int number = Numbers.parseInt("the partition", word("a partition"), 1, FULL_MEMBER - 2);
        String kind = choice("FULL", "LIMITED", "NONE");
        return table -> Stream.concat(
                        table.stream().filter(key -> (key & ~FULL_MEMBER) != number),
                        kind.equals("NONE")
                                ? Stream.empty()
                                : Stream.of(kind.equals("FULL") ? number | FULL_MEMBER : number))
                .toList();
    }

    /** All the adapters of the hosts in a list such as node[01-04], or what {@link #namedNodes} takes. */
    private List<SimNode> namedHosts() {
        String list = words.peek();
        if (list == null || list.matches("(?i)all|switches|0x.*|.*[\\s;].*")) {
            return namedNodes();
        }
        Map<String, List<SimNode>> byHost = fabric.nodes.stream()
                .collect(Collectors.groupingBy(
                        node -> HostName.of(node.model).map(HostKinds::host).orElse("")));
        return HostList.expand(words.remove()).stream()
                .flatMap(
                        name -> Objects.requireNonNullElseGet(
                                byHost.get(name.toLowerCase(Locale.ROOT)), () -> List.of(node(name)))
                                .stream())
                .toList();
    }

    private Runnable join(SimPort port, int mlid) {
        return () -> fabric.multicast.join(mlid, port);
    }

    private Runnable counter(SimPort port) {
        String text = word("NAME=VALUE");
        Matcher parts = COUNTER.matcher(text);
        if (!parts.matches()) {
            throw new InputException("expected NAME=VALUE or NAME=VALUE+RATE/s, found " + Text.quote(text));
        }
        String counter = Stream.concat(
                        CounterGroup.ALL.stream()
                                .flatMap(group -> group.counters(-1).stream())
                                .map(Field::name),
                        Stream.of(PortInfo.P_KEY_VIOLATIONS.name()))
                .filter(parts.group(1)::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new InputException(
                        "no counter is named " + Text.quote(parts.group(1)) + "; perfquery prints their names"));
        long value = Numbers.parse(counter, parts.group(2));
        double rate = parts.group(3) == null ? 0 : Double.parseDouble(parts.group(3));
        return () -> port.counters.set(counter, value, rate, fabric.now());
    }

    @Override
    public String word(String what) {
        if (words.isEmpty()) {
            throw new InputException("expected " + what + " next");
        }
        return words.remove();
    }

    @Override
    public int remaining() {
        return words.size();
    }

    @Override
    public List<SimulatedNode> nodes() {
        return List.copyOf(namedNodes());
    }

    @Override
    public SimulatedPort port() {
        return namedPort();
    }

    @Override
    public int number(String what, int max) {
        return Numbers.parseInt(what, word(what), 0, max);
    }

    private long key() {
        return Numbers.parse("the key", word("a key"));
    }

    /** Reads NODE PORT if a port is given before the key, and else NODE, which means all its ports that have a LID. */
    private List<SimPort> keyedPorts() {
        return words.size() == 3 && Character.isDigit((List.copyOf(words).get(1) + " ").charAt(0))
                ? List.of(namedPort().endPort())
                : namedNodes().stream()
                        .flatMap(node -> node.endPorts().stream())
                        .toList();
    }

    private String choice(String... options) {
        String expected = String.join(" or ", options).toLowerCase(Locale.ROOT);
        String word = word(expected);
        return Arrays.stream(options)
                .filter(word::equalsIgnoreCase)
                .findAny()
                .orElseThrow(() -> new InputException("expected " + expected + ", found " + Text.quote(word)));
    }

    private List<SimNode> namedNodes() {
        String name = word("a node");
        if (name.equalsIgnoreCase("all")) {
            return fabric.nodes;
        }
        return name.equalsIgnoreCase("switches")
                ? fabric.nodes.stream().filter(SimNode::isSwitch).toList()
                : List.of(node(name));
    }

    /** By GUID, by description, or by the host's or the switch's name within the description. */
    private SimNode node(String name) {
        Guid guid = begins(name, "0x") ? Guid.parse(name) : null;
        List<SimNode> found = Stream.<Predicate<Node>>of(
                        node -> node.guid().equals(guid) || node.name().equals(name),
                        node -> node.name().equalsIgnoreCase(name)
                                || node.name().equalsIgnoreCase(name.replace(':', ' ')),
                        node -> begins(node.name(), name + " ") || begins(node.name(), "MF0;" + name + ":"))
                .map(way -> fabric.nodes.stream()
                        .filter(node -> way.test(node.model))
                        .toList())
                .filter(nodes -> !nodes.isEmpty())
                .findFirst()
                .orElse(List.of());
        if (found.size() != 1) {
            throw new InputException(
                    found.isEmpty()
                            ? "no node is named " + Text.quote(name)
                            : found.size() + " nodes are named " + Text.quote(name) + "; give a GUID");
        }
        return found.get(0);
    }

    private static boolean begins(String text, String start) {
        return text.regionMatches(true, 0, start, 0, start.length());
    }

    private SimPort namedPort() {
        SimNode node = node(word("a node"));
        return node.ports[Numbers.parseInt("the port", word("a port"), node.isSwitch() ? 0 : 1, node.ports.length - 1)];
    }

    private List<SimPort> cable() {
        SimPort port = namedPort();
        if (port.cable == null) {
            throw new InputException(port.node.model + " port " + port.number + " has no cable");
        }
        return List.of(port, port.cable);
    }
}
