package org.ibscope.adaptive.internal;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.ibscope.fabric.AdaptiveRouting;
import org.ibscope.fabric.AdaptiveRouting.OfSwitch;
import org.ibscope.fabric.AdaptiveRouting.State;
import org.ibscope.fabric.AdaptiveTable;
import org.ibscope.fabric.sim.FaultArguments;
import org.ibscope.fabric.sim.FaultVerb;
import org.ibscope.fabric.sim.SimulatedAgent;
import org.ibscope.fabric.sim.SimulatedAnswer;
import org.ibscope.fabric.sim.SimulatedNode;
import org.ibscope.fabric.sim.SimulatedRequest;
import org.ibscope.fabric.sim.SimulatedState;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.util.InputException;
import org.ibscope.util.JsonInput;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/**
 * Simulates adaptive routing on NVIDIA's switches. The demo's have it, and a snapshot's are as they were. A topology file
 * does not say, so its switches lack it until a fault turns it on.
 */
@Component
public final class AdaptiveAgent implements SimulatedAgent {
    /** Keys in a node's state. */
    private static final String MODE = "adaptive.mode",
            SL_MASK = "adaptive.sl-mask",
            PRIVATE_LFTS = "adaptive.private-lfts",
            SCRAMBLED = "adaptive.scrambled";

    private static final String ON = "on", OFF = "off", ABSENT = "absent", SILENT = "silent";
    private static final String LFT = "lft", GROUPS = "groups", BOTH = "both";
    private static final int USUAL_SL_MASK = 0x00ff, GROUP_CAP = 4095, SCRAMBLE_SHIFT = 4;
    private static final SimulatedAnswer BAD_VALUE = SimulatedAnswer.refuse(MadHeader.BAD_VALUE);

    @Override
    public List<Layout<?>> attributes() {
        return AdaptiveLayouts.ALL;
    }

    @Override
    public SimulatedAnswer answer(SimulatedRequest request) {
        SimulatedNode node = request.node();
        String mode = mode(node);
        if (!Capabilities.isNvidia(node.info())) {
            return SimulatedAnswer.PASS;
        }
        if (request.isSet()) {
            return SimulatedAnswer.refuse(MadHeader.BAD_ATTRIBUTE);
        }
        if (request.isFor(Capabilities.LAYOUT)) {
            return request.modifier() == Capabilities.MODIFIER ? SimulatedAnswer.of(capabilities(node)) : BAD_VALUE;
        }
        if (mode.equals(ABSENT) || mode.equals(SILENT)) {
            return mode.equals(ABSENT) ? SimulatedAnswer.PASS : SimulatedAnswer.SILENCE;
        }
        SimulatedTables tables = new SimulatedTables(node.state(), request.routes());
        if (request.isFor(ArLft.LAYOUT)) {
            int block = block(request, LFT);
            return block < 0 || block > Lid.MAX_UNICAST / ArLft.LIDS
                    ? BAD_VALUE
                    : SimulatedAnswer.of(tables.lft(block));
        }
        if (request.isFor(ArGroupTable.LAYOUT)) {
            int block = block(request, GROUPS);
            return block < 0 || block > GROUP_CAP / ArGroupTable.ENTRIES
                    ? BAD_VALUE
                    : SimulatedAnswer.of(tables.groups(block));
        }
        return request.modifier() != 0
                ? BAD_VALUE
                : SimulatedAnswer.of(request.isFor(ArInfo.LAYOUT) ? arInfo(node, tables) : plftInfo(node));
    }

    private static String mode(SimulatedNode node) {
        return node.state().text(MODE, ABSENT);
    }

    private static int block(SimulatedRequest request, String table) {
        String scrambled = request.node().state().text(SCRAMBLED, "");
        return request.modifier() >> (scrambled.equals(table) || scrambled.equals(BOTH) ? SCRAMBLE_SHIFT : 0);
    }

    private static Data<Capabilities> capabilities(SimulatedNode node) {
        if (!node.isSwitch()) {
            return Capabilities.of(Capabilities.EXTENDED_PORT_INFO, Capabilities.OUT_OF_ORDER);
        }
        return mode(node).equals(ABSENT)
                ? Capabilities.of(Capabilities.EXTENDED_PORT_INFO)
                : Capabilities.of(
                        Capabilities.PRIVATE_LFTS,
                        Capabilities.ADAPTIVE_ROUTING,
                        Capabilities.ADAPTIVE_ROUTING_REVISED,
                        Capabilities.EXTENDED_PORT_INFO);
    }

    private static Data<ArInfo> arInfo(SimulatedNode node, SimulatedTables tables) {
        return ArInfo.LAYOUT
                .builder()
                .set(ArInfo.BY_TRANSPORT_CAP, 1)
                .set(ArInfo.BY_SL, 1)
                .set(ArInfo.BY_SL_CAP, 1)
                .set(ArInfo.GLOBAL_GROUPS, 1)
                .set(ArInfo.ENABLED, mode(node).equals(ON) ? 1 : 0)
                .set(ArInfo.GROUP_TABLE_CAP, 1)
                .set(ArInfo.GROUP_TOP, Math.min(GROUP_CAP, tables.groupTop()))
                .set(ArInfo.GROUP_CAP, GROUP_CAP)
                .set(ArInfo.SL_MASK, node.state().number(SL_MASK, USUAL_SL_MASK))
                .set(ArInfo.SUB_GROUPS_SUPPORTED, 3)
                .set(ArInfo.VERSION_CAP, 2)
                .set(ArInfo.AGEING_TIME, 30)
                .build();
    }

    private static Data<PlftInfo> plftInfo(SimulatedNode node) {
        return PlftInfo.LAYOUT
                .builder()
                .set(PlftInfo.COUNT, 8)
                .set(PlftInfo.MODE_CAP, 2)
                .set(PlftInfo.ACTIVE_MODE, node.state().number(PRIVATE_LFTS, 0))
                .build();
    }

    /** Tables that were not understood then are not now. */
    @Override
    public void restore(Function<String, Optional<JsonInput>> saved, List<SimulatedNode> nodes) {
        Optional<JsonInput> tables = saved.apply(AdaptiveRouting.TABLE_COLLECTOR);
        saved.apply(AdaptiveRouting.STATE_COLLECTOR)
                .map(SavedAdaptiveRouting::decodeStates)
                .map(states -> tables.map(more -> SavedAdaptiveRouting.withTables(states, more))
                        .orElse(states))
                .ifPresent(routing -> nodes.forEach(node -> {
                    OfSwitch own = routing.switches().get(new Guid(node.info().get(NodeInfo.GUID)));
                    if (own != null && node.isSwitch()) {
                        restore(own, node.state());
                    }
                }));
    }

    private static void restore(OfSwitch own, SimulatedState state) {
        if (own.state() == State.UNREAD) {
            state.setText(MODE, SILENT);
            return;
        }
        state.setText(MODE, own.state() == State.ON ? ON : OFF);
        state.setNumber(SL_MASK, own.serviceLevels());
        state.setText(SCRAMBLED, own.problem().isEmpty() ? "" : BOTH);
        AdaptiveTable table = own.table();
        if (table != null) {
            SimulatedTables.keep(state, table);
        }
    }

    @Override
    public List<FaultVerb> verbs() {
        return List.of(
                new FaultVerb("adaptive", "NODE on|off|absent|silent", "a switch's adaptive routing", words -> {
                    List<SimulatedNode> switches = switches(words);
                    String mode = oneOf(words, ON, OFF, ABSENT, SILENT);
                    return change(switches, state -> state.setText(MODE, mode));
                }),
                new FaultVerb("sl-mask", "NODE MASK", "a switch routes these service levels adaptively", words -> {
                    List<SimulatedNode> switches = adaptiveSwitches(words);
                    int mask = words.number("the mask", ArInfo.ALL_SERVICE_LEVELS);
                    return change(switches, state -> state.setNumber(SL_MASK, mask));
                }),
                new FaultVerb(
                        "add-port",
                        "NODE LID PORT",
                        "its adaptive group for that LID gains a port",
                        words -> editGroup(words, true)),
                new FaultVerb(
                        "drop-port",
                        "NODE LID PORT",
                        "its adaptive group for that LID loses a port",
                        words -> editGroup(words, false)),
                new FaultVerb("private-lfts", "NODE [on|off]", "a switch has private forwarding tables", words -> {
                    List<SimulatedNode> switches = adaptiveSwitches(words);
                    boolean isOn =
                            words.remaining() == 0 || oneOf(words, ON, OFF).equals(ON);
                    return change(switches, state -> state.setNumber(PRIVATE_LFTS, isOn ? 1 : 0));
                }),
                new FaultVerb(
                        "scramble",
                        "NODE [lft|groups|off]",
                        "it gives the wrong blocks of its adaptive tables",
                        words -> {
                            List<SimulatedNode> switches = adaptiveSwitches(words);
                            String tables = words.remaining() == 0 ? BOTH : oneOf(words, LFT, GROUPS, OFF);
                            return change(switches, state -> state.setText(SCRAMBLED, tables));
                        }));
    }

    private static Runnable editGroup(FaultArguments words, boolean isMember) {
        List<SimulatedNode> switches = adaptiveSwitches(words);
        int lid = words.number("the LID", Lid.MAX_UNICAST);
        int port = words.number(
                "the port",
                switches.stream().mapToInt(node -> node.ports().size()).min().orElseThrow());
        return change(switches, state -> SimulatedTables.edit(state, lid, port, isMember));
    }

    private static Runnable change(List<SimulatedNode> nodes, Consumer<SimulatedState> change) {
        return () -> nodes.forEach(node -> change.accept(node.state()));
    }

    private static List<SimulatedNode> switches(FaultArguments words) {
        List<SimulatedNode> switches = words.nodes().stream()
                .filter(node -> node.isSwitch() && Capabilities.isNvidia(node.info()))
                .toList();
        if (switches.isEmpty()) {
            throw new InputException("only a switch of NVIDIA's (vendor 0x2c9) has adaptive routing");
        }
        return switches;
    }

    private static List<SimulatedNode> adaptiveSwitches(FaultArguments words) {
        List<SimulatedNode> switches = switches(words).stream()
                .filter(node -> !mode(node).equals(ABSENT))
                .toList();
        if (switches.isEmpty()) {
            throw new InputException("that switch has no adaptive routing; begin with 'adaptive switches on'");
        }
        return switches;
    }

    private static String oneOf(FaultArguments words, String... choices) {
        String expected = String.join("|", choices);
        String word = words.word(expected);
        if (!List.of(choices).contains(word)) {
            throw new InputException("expected " + expected + ", found " + Text.quote(word));
        }
        return word;
    }

    @Override
    public List<String> demoFaults() {
        return List.of("adaptive switches on");
    }
}
