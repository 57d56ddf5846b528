package org.ibscope.sim.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.sim.SimulatedNode;
import org.ibscope.fabric.sim.SimulatedPort;
import org.ibscope.fabric.sim.SimulatedState;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeInfo;

/** A simulated node, and the faults planted in it. */
final class SimNode implements SimulatedNode {
    /** How a node's performance agent answers on QP 1. */
    enum Redirect {
        OFF,
        ONCE,
        FOREVER
    }

    final Node model;
    final Data<NodeInfo> info;
    /** By number. Only a switch uses element 0. */
    final SimPort[] ports;

    /** Its place in the {@link SwitchGraph}. */
    int switchNumber;

    boolean dead;
    int lossPercent;
    int delayMillis;
    int busyAnswers;
    Redirect redirect = Redirect.OFF;

    /** Whether it is a limited member of the default partition. */
    boolean limited;

    /** Where its ports' partition tables have the default key. */
    int pKeyIndex;

    /** Its keys besides the default one, in the order in which it got them. */
    List<Integer> otherPKeys = List.of();

    /** The ids of the attributes that it refuses to set. */
    final Set<Integer> refusedSets = new HashSet<>();

    final CongestionAgent congestion = new CongestionAgent();
    final Sampler sampler = new Sampler();
    private final SimulatedState state = new SimulatedState();

    SimNode(Node model, Data<NodeInfo> info) {
        this.model = model;
        this.info = info;
        ports = new SimPort[model.portCount() + 1];
        Arrays.setAll(ports, number -> new SimPort(this, number));
    }

    /** The partition table of each of its ports, up to the last entry in use. */
    List<Integer> pKeys() {
        List<Integer> table = new ArrayList<>(Collections.nCopies(pKeyIndex, 0));
        table.add(limited ? 0x7fff : 0xffff);
        table.addAll(otherPKeys);
        return table;
    }

    @Override
    public Data<NodeInfo> info() {
        return info;
    }

    @Override
    public String description() {
        return model.description();
    }

    @Override
    public List<SimulatedPort> ports() {
        return Collections.unmodifiableList(externalPorts());
    }

    @Override
    public SimulatedState state() {
        return state;
    }

    @Override
    public boolean isSwitch() {
        return model.isSwitch();
    }

    /** The ports that can have a LID. */
    List<SimPort> endPorts() {
        return isSwitch() ? List.of(ports[0]) : externalPorts();
    }

    /** Its NodeInfo as it answers through one of its ports. */
    Data<NodeInfo> infoThrough(SimPort arrival) {
        return info.toBuilder()
                .set(NodeInfo.PORT_GUID, arrival.guid.value())
                .set(NodeInfo.LOCAL_PORT, arrival.number)
                .build();
    }

    List<SimPort> externalPorts() {
        return Arrays.asList(ports).subList(1, ports.length);
    }
}
