package org.ibscope.phy.internal.read;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.PortReader;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Address;
import org.ibscope.mad.Guid;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Reply;
import org.ibscope.mad.Request;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.phy.internal.registers.ChipInfo;
import org.ibscope.phy.internal.registers.Register;

/** Queues reads of registers. A device that says that it lacks one is no failure; one that stays silent is. */
public final class RegisterReader {
    static final String NO_LID = "it has no LID of its own";

    /** No such class, method, attribute or register. */
    private static final Set<Integer> LACKS = Set.of(0x04, 0x08, 0x0c, Register.NO_REGISTER);

    /** The first three digits of the device ids of Quantum and its successors, which all have registers. */
    private static final int QUANTUM_FAMILY = 0xd2f;

    private final PortReader reader;
    private final Chips chips;
    private final Set<Guid> wanted = new HashSet<>();

    /** Finds the devices that have registers. {@code readers} gives a new one at each call. */
    public RegisterReader(Fabric fabric, Supplier<PortReader> readers) {
        this(Chips.find(fabric, readers.get()), readers.get());
    }

    private RegisterReader(Chips chips, PortReader reader) {
        this.chips = chips;
        this.reader = reader;
    }

    /** For a collector. If another has found the devices of this fabric, they are not asked again. */
    static RegisterReader of(Snapshot snapshot, Collector.Context context) {
        Fabric fabric = snapshot.fabric();
        Chips chips = snapshot.get(Chips.class)
                .filter(known -> known.fabric().equals(fabric)
                        || fabric.nodes().stream().map(Node::guid).allMatch(known.unsupported()::contains))
                .orElseGet(() -> Chips.find(fabric, context.reader(fabric)));
        return new RegisterReader(
                hasMissedSwitch(chips, fabric, context.session()) ? Chips.find(fabric, context.reader(fabric)) : chips,
                context.reader(fabric));
    }

    /** A model is tried once at a few of its devices. At a host's own cable there is one, so a lost packet would pass for a lack of registers. */
    private static boolean hasMissedSwitch(Chips chips, Fabric fabric, MadSession session) {
        Port own = fabric.origin();
        Port far = own == null ? null : own.peer();
        if (far == null
                || fabric.nodes().size() != 2
                || far.node().info().get(NodeInfo.DEVICE_ID) >> 4 != QUANTUM_FAMILY
                || !chips.unsupported().equals(Set.of(far.node().guid()))) {
            return false;
        }
        Reply<ChipInfo> reply = session.call(Request.get(Address.of(far.lid()), ChipInfo.LAYOUT, 0));
        MadException failure = reply.failure();
        return (failure == null || failure.kind() != MadException.Kind.STATUS)
                && new ChipInfo(reply.data()).hasRegisters();
    }

    Chips chips() {
        return chips;
    }

    /** Empty if a node's registers cannot be read. If it should have said so and did not, {@link #gaps} then has it. */
    Optional<ChipInfo> chip(Node node) {
        wanted.add(node.guid());
        return Optional.ofNullable(chips.able().get(node.guid()));
    }

    /** The devices that are known to have no registers. */
    public Set<Guid> unsupported() {
        return chips.unsupported();
    }

    /** Keeps the answer, or the refusal. */
    <T> void ask(Port agent, Register<T> register, Data<T> request, RegisterValues into) {
        ask(agent, register, request, into::add, status -> into.refuse(register));
    }

    <T> void ask(Port agent, Register<T> register, Data<T> request, Consumer<Data<T>> then) {
        ask(agent, register, request, then, status -> {});
    }

    /** {@code refused} is given the status if the device lacks the register or the index. */
    <T> void ask(Port agent, Register<T> register, Data<T> request, Consumer<Data<T>> then, IntConsumer refused) {
        reader.ask(agent, request, register.id(), then, status -> {
            boolean lacks = status == Register.BAD_PARAMETER || LACKS.contains(status);
            if (lacks) {
                refused.accept(status);
            }
            return lacks;
        });
    }

    /** Sends what is queued, and returns the devices that have left a question open so far. */
    Set<Node> silent() {
        return reader.finish().keySet().stream().map(Port::node).collect(Collectors.toSet());
    }

    /** Sends what is queued, and runs the handlers. */
    void send() {
        reader.finish();
    }

    /** For the devices that should have answered so far and did not. */
    public List<Gap> gaps() {
        Map<Guid, String> causes = new TreeMap<>(chips.unread());
        causes.keySet().retainAll(wanted);
        reader.finish().forEach((port, cause) -> causes.putIfAbsent(port.node().guid(), cause));
        return causes.keySet().stream()
                .collect(Collectors.groupingBy(
                        guid -> NO_LID.equals(causes.get(guid)), TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(group -> new Gap(
                        group.getValue().stream()
                                .map(guid -> new PortId(guid, 0))
                                .toList(),
                        "the physical layer could not be read ("
                                + causes.get(group.getValue().get(0)) + ")",
                        group.getKey()
                                ? "Registers are read by LID, so check the subnet manager."
                                : "Its model has these registers. Run again with a longer --timeout, and give --keys if the fabric has vendor keys. If that does not help, check whether the device has hung.",
                        group.getKey() || !chips.fabric().complete() ? Gap.Cause.OTHER_FAULT : Gap.Cause.UNREAD))
                .toList();
    }
}
