package org.ibscope.phy.internal.read;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.mad.layout.Data;
import org.ibscope.phy.internal.registers.BerKind;
import org.ibscope.phy.internal.registers.BitErrors;
import org.ibscope.phy.internal.registers.DownReason;
import org.ibscope.phy.internal.registers.FastRecovery;
import org.ibscope.phy.internal.registers.FecBins;
import org.ibscope.phy.internal.registers.FecHistogram;
import org.ibscope.phy.internal.registers.LaneMap;
import org.ibscope.phy.internal.registers.LastDown;
import org.ibscope.phy.internal.registers.LinkStatus;
import org.ibscope.phy.internal.registers.ModuleInfo;
import org.ibscope.phy.internal.registers.Register;

/** Reads the registers of ports: three or four at one that has a link, and at one that is down its module and the reasons. */
public final class CableReader {
    private final RegisterReader reader;
    private final Map<Node, Panel> panels;
    private final Map<Port, CableEnd> ends = new LinkedHashMap<>();

    /** Reads how the ports lie on their devices. */
    public CableReader(RegisterReader reader, Collection<Port> ports) {
        this.reader = reader;
        List<Port> readable = ports.stream()
                .filter(port ->
                        reader.chip(port.node()).isPresent() && (port.node().isSwitch() || port.hasLink()))
                .toList();
        panels = Panel.of(
                readable.stream()
                        .map(Port::node)
                        .filter(Node::isSwitch)
                        .distinct()
                        .toList(),
                reader);
        Set<Node> silent = reader.silent();
        for (Port port : readable) {
            Panel panel = panels.get(port.node());
            CableEnd end = new CableEnd(
                    port.id(),
                    port.hasLink(),
                    panel == null ? "" : panel.label(port.number()),
                    reader.chip(port.node()).orElseThrow().countsSymbolErrors(),
                    new RegisterValues(),
                    List.of());
            ends.put(port, end);
            if (panel != null) {
                panel.lanes(port.number()).map(LaneMap::data).ifPresentOrElse(end.registers()::add, () -> {
                    if (!silent.contains(port.node())) {
                        end.registers().refuse(LaneMap.REGISTER);
                    }
                });
            }
        }
    }

    /** Reads it all. With {@code lastDown}, a port that has a link also tells why it last went down, and what fast recovery has counted. */
    public Map<PortId, CableEnd> read(boolean lastDown) {
        ends.forEach((port, end) -> {
            ask(port, ModuleInfo.REGISTER, end.registers(), module -> {
                if (!end.wasUp() && !new ModuleInfo(module).isUnplugged()) {
                    ask(port, DownReason.REGISTER, end.registers());
                    ask(port, LastDown.REGISTER, end.registers());
                }
            });
            if (end.wasUp()) {
                if (firstEnd(port).isEmpty()) {
                    ask(port, LinkStatus.REGISTER, end.registers());
                }
                askCounts(port, end.registers());
                if (!port.node().isSwitch()) {
                    ask(port, LaneMap.REGISTER, end.registers());
                }
                if (lastDown) {
                    ask(port, LastDown.REGISTER, end.registers());
                }
            }
        });
        reader.send();
        readSecondEnds();
        readBins();
        readRecoveries(lastDown);
        return ends.values().stream().collect(Collectors.toMap(CableEnd::id, end -> end));
    }

    /** The labels that differ from the models'. They are known before anything is read. */
    public List<Measurement> labels(Fabric fabric) {
        return CableQuantities.labels(ends.values(), fabric);
    }

    /** Reads only what counts, for the end of a window. */
    Map<PortId, RegisterValues> readCounts() {
        Map<PortId, RegisterValues> counts = new HashMap<>();
        ends.keySet().stream()
                .filter(Port::hasLink)
                .forEach(port -> askCounts(port, counts.computeIfAbsent(port.id(), unused -> new RegisterValues())));
        reader.send();
        return counts;
    }

    private void askCounts(Port port, RegisterValues values) {
        ask(port, BitErrors.REGISTER, values);
        ask(port, FecHistogram.REGISTER, values);
    }

    /** The other end of a port's link, if that is read too and comes first. */
    private Optional<CableEnd> firstEnd(Port port) {
        return Optional.ofNullable(port.peer())
                .filter(peer -> peer.id().compareTo(port.id()) < 0)
                .map(ends::get);
    }

    /** A link has one speed and one FEC mode. Its second end is asked only where a verdict depends on them. */
    private void readSecondEnds() {
        ends.forEach((port, end) -> firstEnd(port)
                .filter(first -> end.wasUp())
                .ifPresent(first -> first.registers()
                        .get(LinkStatus.REGISTER)
                        .filter(status -> end.total(BerKind.EFFECTIVE)
                                        .map(ErrorRate::rate)
                                        .orElse(0.0)
                                == 0)
                        .ifPresentOrElse(
                                status -> end.registers().add(status.data()),
                                () -> ask(port, LinkStatus.REGISTER, end.registers()))));
        reader.send();
    }

    /** Ports of one board with one FEC mode have the same bins by default. A port whose upper bins are in use is asked itself. */
    private void readBins() {
        Collection<List<Port>> alike = ends.entrySet().stream()
                .filter(each ->
                        each.getValue().registers().get(FecHistogram.REGISTER).isPresent())
                .collect(Collectors.groupingBy(
                        each -> List.of(
                                reader.chip(each.getKey().node()).orElseThrow().board(),
                                each.getValue().fec()),
                        Collectors.mapping(Map.Entry::getKey, Collectors.toList())))
                .values();
        alike.forEach(ports -> ask(ports.get(0), FecBins.REGISTER, registers(ports.get(0))));
        reader.send();
        for (List<Port> ports : alike) {
            Optional<FecBins> first = registers(ports.get(0)).get(FecBins.REGISTER);
            for (Port port : ports.subList(1, ports.size())) {
                int used =
                        registers(port).get(FecHistogram.REGISTER).orElseThrow().lastUsedBin();
                first.filter(bins -> used < bins.count() / 2)
                        .ifPresentOrElse(
                                bins -> registers(port).add(bins.data()),
                                () -> ask(port, FecBins.REGISTER, registers(port)));
            }
        }
        reader.send();
    }

    /** Four reads a port, so unless {@code all} says so, only where a cable is down or has let errors through. */
    private void readRecoveries(boolean all) {
        ends.forEach((port, end) -> {
            Panel panel = panels.get(port.node());
            boolean isSuspect = end.wasUp()
                    ? end.total(BerKind.SYMBOL)
                            .filter(total -> total.errors() > 0)
                            .isPresent()
                    : end.module().isPresent();
            if (panel != null && (isSuspect || (all && end.wasUp()))) {
                panel.localPort(port.number()).stream()
                        .flatMap(local -> FastRecovery.requests(local).stream())
                        .forEach(request ->
                                reader.ask(port, FastRecovery.REGISTER, request, end.registers()::add, status -> {}));
            }
        });
        reader.send();
    }

    private RegisterValues registers(Port port) {
        return requireNonNull(ends.get(port)).registers();
    }

    private <T> void ask(Port port, Register<T> register, RegisterValues into) {
        ask(port, register, into, answer -> {});
    }

    /** An adapter's LID picks the port. A switch is asked by the InfiniBand number, and if it refuses that, by its own. */
    private <T> void ask(Port port, Register<T> register, RegisterValues into, Consumer<Data<T>> then) {
        Consumer<Data<T>> keep = answer -> {
            into.add(answer);
            then.accept(answer);
        };
        IntConsumer refuse = status -> into.refuse(register);
        Panel panel = panels.get(port.node());
        if (panel == null) {
            reader.ask(port, register, register.atLocalPort(1), keep, refuse);
        } else {
            reader.ask(
                    port,
                    register,
                    register.atPort(port.number()),
                    keep,
                    status -> panel.localPort(port.number())
                            .filter(local -> status == Register.BAD_PARAMETER)
                            .ifPresentOrElse(
                                    local -> reader.ask(port, register, register.atLocalPort(local), keep, refuse),
                                    () -> refuse.accept(status)));
        }
    }
}
