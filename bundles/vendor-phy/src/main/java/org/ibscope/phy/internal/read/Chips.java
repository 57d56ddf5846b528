package org.ibscope.phy.internal.read;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.LidOwners;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.PortReader;
import org.ibscope.mad.Guid;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.phy.internal.registers.ChipInfo;
import org.ibscope.phy.internal.registers.Product;

/**
 * The devices of a fabric whose registers can be read.
 *
 * @param unread those of a model that has registers, which did not say whether they do; each with the cause
 * @param unsupported those that said that they have no registers, or whose whole model ignores the question
 */
record Chips(Fabric fabric, Map<Guid, ChipInfo> able, Map<Guid, String> unread, Set<Guid> unsupported) {
    static Chips find(Fabric fabric, PortReader reader) {
        Map<Guid, ChipInfo> answers = new HashMap<>();
        List<Node> nodes =
                fabric.nodes().stream().filter(node -> !node.isBuiltIn()).toList();
        nodes.forEach(node -> agent(node)
                .ifPresent(port -> reader.askIfSupported(
                        port, ChipInfo.LAYOUT, 0, info -> answers.put(node.guid(), new ChipInfo(info)))));
        Map<Guid, String> silent = new HashMap<>();
        reader.finish().forEach((port, cause) -> silent.put(port.node().guid(), cause));
        Set<Guid> withoutRegisters = answers.keySet().stream()
                .filter(guid -> !requireNonNull(answers.get(guid)).hasRegisters())
                .collect(Collectors.toSet());
        answers.keySet().removeAll(withoutRegisters);
        Set<Long> ableModels = nodes.stream()
                .filter(node -> answers.containsKey(node.guid()))
                .map(Chips::model)
                .collect(Collectors.toSet());
        Set<Guid> ofAbleModels = nodes.stream()
                .filter(node -> ableModels.contains(model(node)))
                .map(Node::guid)
                .collect(Collectors.toSet());
        Set<Integer> sharedLids = new LidOwners(fabric).shared().keySet();
        nodes.stream()
                .filter(node -> agent(node)
                        .filter(port -> !sharedLids.contains(port.lid().value()))
                        .isEmpty())
                .forEach(node -> silent.put(node.guid(), RegisterReader.NO_LID));
        Set<Guid> unsupported = nodes.stream()
                .filter(node -> withoutRegisters.contains(node.guid()) || reader.lacks(node, ChipInfo.LAYOUT))
                .map(Node::guid)
                .collect(Collectors.toSet());

        silent.keySet().retainAll(ofAbleModels);
        // A switch that is silent would cost hundreds of timeouts, so one register is tried first. A refusal is an
        // answer too.
        nodes.stream()
                .filter(node -> node.isSwitch() && answers.containsKey(node.guid()))
                .forEach(node -> reader.ask(
                        agent(node).orElseThrow(),
                        Product.REGISTER.request().build(),
                        Product.REGISTER.id(),
                        any -> {},
                        status -> true));
        reader.finish().forEach((port, cause) -> {
            if (answers.remove(port.node().guid()) != null) {
                silent.put(port.node().guid(), cause);
            }
        });
        return new Chips(fabric, answers, silent, unsupported);
    }

    private static long model(Node node) {
        return (node.info().get(NodeInfo.VENDOR_ID) << 16) | node.info().get(NodeInfo.DEVICE_ID);
    }

    /** The port whose LID reaches a device. */
    static Optional<Port> agent(Node node) {
        return node.endPorts().stream()
                .filter(port -> port.lid().isUnicast() && (node.isSwitch() || port.isActive()))
                .findFirst();
    }
}
