package org.ibscope.sim.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.ibscope.fabric.Node;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeInfo;

/** A simulated node, and the faults planted in it. */
final class SimNode {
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

    /** Its membership of the default partition, and where its ports' tables have that key. */
    boolean limited;

    int pKeyIndex;

    final CongestionAgent congestion = new CongestionAgent();
    final Sampler sampler = new Sampler();
    final VendorAgent vendor;

    SimNode(Node model, Data<NodeInfo> info) {
        this.model = model;
        this.info = info;
        vendor = new VendorAgent(info);
        ports = new SimPort[model.portCount() + 1];
        Arrays.setAll(ports, number -> new SimPort(this, number));
    }

    /** The partition table of each of its ports, up to the last entry in use. */
    List<Integer> pKeys() {
        List<Integer> table = new ArrayList<>(Collections.nCopies(pKeyIndex, 0));
        table.add(limited ? 0x7fff : 0xffff);
        return table;
    }

    boolean isSwitch() {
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
