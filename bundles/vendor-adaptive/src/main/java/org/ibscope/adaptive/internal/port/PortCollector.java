package org.ibscope.adaptive.internal.port;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.ibscope.fabric.DirectedRoutes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Saved;
import org.ibscope.fabric.SpecialPort;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.PortReader;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Address;
import org.ibscope.mad.MadException;
import org.ibscope.mad.Reply;
import org.ibscope.mad.Request;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.osgi.service.component.annotations.Component;

/** Reads ExtendedPortInfo at the ports that {@link PortChoice} picks. */
@Component
public final class PortCollector implements Collector {
    private static final int FORMAT = 1;

    @Override
    public String name() {
        return PortVerdicts.COLLECTOR;
    }

    @Override
    public Optional<Duration> interval() {
        return Optional.of(Duration.ofMinutes(5));
    }

    @Override
    public Snapshot collect(Snapshot snapshot, Context context) {
        Collection<Port> ports = PortChoice.of(
                snapshot,
                context.previous().flatMap(last -> last.get(PortVerdicts.class)).orElse(PortVerdicts.NONE));
        if (ports.isEmpty()) {
            return snapshot;
        }
        Map<PortId, PortVerdicts.Verdict> answers = new HashMap<>();
        Data<ExtendedPortInfo> blank = ExtendedPortInfo.LAYOUT.builder().build();
        DirectedRoutes routes = DirectedRoutes.of(snapshot.fabric());
        PortReader reader = context.reader(snapshot.fabric());
        for (Port port : ports) {
            Consumer<Data<ExtendedPortInfo>> keep = data -> answers.put(
                    port.id(),
                    new PortVerdicts.Verdict(
                            data.getInt(ExtendedPortInfo.UNHEALTHY_REASON),
                            data.getInt(ExtendedPortInfo.OUT_OF_ORDER_SLS)));
            IntPredicate refused = status -> {
                boolean isRefusal = (status & MadHeader.BUSY) == 0;
                if (isRefusal) {
                    keep.accept(blank);
                }
                return isRefusal;
            };
            if (routes.to(port) != null) {
                reader.ask(port, blank, port.number(), keep, refused);
            } else if (port.lid().isUnicast()) {
                // The fabric of one cable, as restore has it, holds no route to its ends.
                context.progress(() -> "Reading the health of " + port);
                Reply<ExtendedPortInfo> reply =
                        context.session().call(Request.get(Address.of(port.lid()), blank, port.number()));
                MadException failure = reply.failure();
                if (failure == null) {
                    keep.accept(reply.data());
                } else if (failure.kind() == MadException.Kind.STATUS && (failure.status() & MadHeader.BUSY) == 0) {
                    keep.accept(blank);
                }
            }
        }
        reader.finish();
        Set<PortId> unread = ports.stream()
                .map(Port::id)
                .filter(id -> !answers.containsKey(id))
                .collect(Collectors.toSet());
        return snapshot.with(PortVerdicts.class, new PortVerdicts(answers, unread));
    }

    /** The special ports are there for the simulator. The fabric has them too. */
    @Override
    public Optional<Json> save(Snapshot snapshot) {
        return snapshot.get(PortVerdicts.class)
                .map(read -> Json.object()
                        .put("format", FORMAT)
                        .put(
                                "ports",
                                new TreeMap<>(read.answers())
                                        .entrySet().stream()
                                                .map(each -> Saved.port(each.getKey())
                                                        .put(
                                                                "reason",
                                                                each.getValue().reason())
                                                        .put(
                                                                "outOfOrder",
                                                                each.getValue().outOfOrderLevels())))
                        .put("unread", read.unread().stream().sorted().map(Saved::port))
                        .put(
                                "special",
                                snapshot.fabric().nodes().stream()
                                        .flatMap(node -> SpecialPort.typeOf(node).stream()
                                                .flatMap(type -> node.ports().stream()
                                                        .map(port -> Saved.port(port.id())
                                                                .put("type", type))))));
    }

    @Override
    public Snapshot restore(Snapshot snapshot, JsonInput saved) {
        return snapshot.with(PortVerdicts.class, decode(saved));
    }

    static PortVerdicts decode(JsonInput saved) {
        if (saved.get("format").number(Integer.MAX_VALUE) > FORMAT) {
            throw saved.problem("a later release of ibscope saved the ports' health; open the file with that");
        }
        Map<PortId, PortVerdicts.Verdict> answers = new HashMap<>();
        saved.get("ports")
                .items()
                .forEach(port -> answers.put(
                        Saved.portId(port),
                        new PortVerdicts.Verdict(
                                port.get("reason").number(0xff),
                                port.get("outOfOrder").number(0xffff))));
        return new PortVerdicts(
                answers, saved.get("unread").items().map(Saved::portId).collect(Collectors.toSet()));
    }
}
