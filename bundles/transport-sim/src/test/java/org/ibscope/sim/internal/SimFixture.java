package org.ibscope.sim.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.sim.SimulatedAgent;
import org.ibscope.mad.Guid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.internal.Engines;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.transport.Channel;
import org.ibscope.mad.transport.Destination;
import org.ibscope.mad.transport.Listener;
import org.ibscope.mad.transport.LocalDevice;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.mad.transport.Packet;
import org.ibscope.mad.transport.Transport;

/** A simulated fabric behind the real engine, for the tests of any bundle. */
public final class SimFixture implements AutoCloseable {
    private final SimTransport simulator;
    private final Transport transport;
    private final Engines engines = new Engines(Map.of("ibscope.transport", "sim", "ibscope.timeout", "3")::get);
    private final List<MadSession> sessions = new ArrayList<>();

    /** Each request sent, as its attribute, modifier and route or LID. */
    public final List<String> asked = Collections.synchronizedList(new ArrayList<>());

    /** Devices that the host has besides its own, and that cannot be read. */
    public final List<String> unreadable = new ArrayList<>();

    /** Sees each request before it is sent. */
    public volatile Consumer<String> beforeSend = request -> {};

    /** May change each answer. */
    public volatile Consumer<byte[]> tamper = mad -> {};

    /** May put another channel in front of each that is opened. */
    public volatile UnaryOperator<Channel> wrap = channel -> channel;

    public SimFixture(Fabric fabric, SimulatedAgent... agents) {
        simulator = new SimTransport(fabric, agents);
        transport = new Transport() {
            @Override
            public String name() {
                return simulator.name();
            }

            @Override
            public List<LocalDevice> devices() {
                return simulator.devices();
            }

            @Override
            public List<String> deviceNames() {
                return Stream.concat(unreadable.stream(), simulator.deviceNames().stream())
                        .toList();
            }

            @Override
            public LocalPort choose(String device, int port) {
                return simulator.choose(device, port);
            }

            @Override
            public Channel open(LocalPort port) {
                return new Tap(wrap.apply(simulator.open(port)));
            }
        };
        engines.addTransport(transport);
    }

    private final class Tap implements Channel {
        private final Channel inner;

        Tap(Channel inner) {
            this.inner = inner;
        }

        @Override
        public LocalPort port() {
            return inner.port();
        }

        @Override
        public void send(Destination to, byte[] mad, int timeoutMillis) {
            String route = IntStream.rangeClosed(0, (int) MadHeader.DR_HOP_COUNT.read(mad))
                    .mapToObj(hop -> Long.toString(MadHeader.DR_PATH.read(mad, hop)))
                    .collect(Collectors.joining(","));
            String request = "%x %d %s"
                    .formatted(
                            MadHeader.ATTRIBUTE.read(mad),
                            MadHeader.MODIFIER.read(mad),
                            to.lid() == MadHeader.PERMISSIVE_LID ? route : "LID " + to.lid());
            asked.add(request);
            beforeSend.accept(request);
            inner.send(to, mad, timeoutMillis);
        }

        @Override
        public Packet receive(int timeoutMillis) {
            Packet packet = inner.receive(timeoutMillis);
            if (packet != null && !packet.timedOut()) {
                tamper.accept(packet.mad());
            }
            return packet;
        }

        @Override
        public Listener listen(MadClass madClass) {
            return inner.listen(madClass);
        }

        @Override
        public Listener listenForReports() {
            return inner.listenForReports();
        }

        @Override
        public void close() {
            inner.close();
        }
    }

    /**
     * Builds a fabric from cables such as {@code s1:2-h1:1} or {@code s1:3-s2:3=2xFDR}. A name's letter makes it a switch,
     * a host or a router. GUIDs and LIDs count up from 1 in the order of mention, and the scan starts at the first host.
     */
    public static Fabric fabric(String cables) {
        FabricBuilder fabric = new FabricBuilder();
        Map<String, FabricBuilder.NodeBuilder> nodes = new LinkedHashMap<>();
        for (String cable : cables.split(" ")) {
            String[] parts = cable.split("[-:=]");
            List<PortId> ends = new ArrayList<>();
            for (int at : List.of(0, 2)) {
                String name = parts[at];
                int number = Integer.parseInt(parts[at + 1]);
                NodeType type =
                        name.startsWith("s") ? NodeType.SWITCH : name.startsWith("r") ? NodeType.ROUTER : NodeType.CA;
                nodes.computeIfAbsent(
                        name,
                        unused -> fabric.node(
                                        new Guid(nodes.size() + 1),
                                        type,
                                        name.endsWith("wide") ? 254 : type == NodeType.SWITCH ? 12 : 2)
                                .description(name));
                int guid = List.copyOf(nodes.keySet()).indexOf(name) + 1;
                nodes.get(name)
                        .port(number)
                        .guid(new Guid(guid * 256L + number))
                        .rate(LinkRate.parse(parts.length > 4 ? parts[4] : "4xEDR"));
                ends.add(new PortId(new Guid(guid), number));
            }
            fabric.connect(ends.get(0), ends.get(1));
        }
        return fabric.build();
    }

    public SimFixture plant(String... faults) {
        Arrays.stream(faults).forEach(fault -> simulator.plant(List.of(fault.split(" "))));
        return this;
    }

    /** As when a bundle with this agent starts. */
    public SimFixture add(SimulatedAgent agent) {
        simulator.addAgent(agent);
        return this;
    }

    /** As when its bundle stops. */
    public SimFixture remove(SimulatedAgent agent) {
        simulator.removeAgent(agent);
        return this;
    }

    public MadService service() {
        return engines;
    }

    /** As when its bundle stops. */
    public void stopTransport() {
        engines.removeTransport(transport);
    }

    public MadSession open() {
        return open(SessionOptions.DEFAULT);
    }

    public MadSession open(SessionOptions options) {
        sessions.add(engines.open(options));
        return sessions.get(sessions.size() - 1);
    }

    @Override
    public void close() {
        sessions.forEach(MadSession::close);
    }
}
