package org.ibscope.sim.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.sim.SimulatedNode;
import org.ibscope.fabric.sim.SimulatedPort;
import org.ibscope.fabric.sim.SimulatedState;
import org.ibscope.mad.Gid;
import org.ibscope.mad.Guid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.LinkWidth;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.smp.PortInfo;
import org.jspecify.annotations.Nullable;

/** A simulated port. */
final class SimPort implements SimulatedPort {
    /** The rate of a cable for which the file gives none, as in ibsim. */
    static final LinkRate DEFAULT_RATE = LinkRate.of(LinkWidth.X4, LinkSpeed.SDR);

    final SimNode node;
    final int number;
    final Guid guid;
    final SimCounters counters = new SimCounters();
    private final SimulatedState state = new SimulatedState();

    @Nullable
    SimPort cable;

    boolean pulled;
    boolean disabled;

    /** The two ends had no rate in common when the link last trained. */
    boolean untrained;

    /** Its rate was planted while the link was disabled, so it stands for the cable, and holds when the link trains. */
    boolean keepsRate;

    /** How often a Set has made the link drop. */
    int drops;

    /** Its state while it is up and no subnet manager makes it Active. */
    int unmanagedState = PortInfo.INITIALIZE;

    /** The PortInfo fields that a Set has written. They override the simulator's own values. */
    final Map<Field<PortInfo>, Long> written = new HashMap<>();

    @Nullable
    Long writtenFdr10;

    /** Used only on a port that has a LID: an adapter's, or port 0 of a switch. */
    long mKey, vendorKey;

    /** The M_Key's protect bits, once a Set has given them. */
    @Nullable
    Integer writtenProtection;

    /** A switch port's partition table, once a fault has made it differ from its host's. */
    @Nullable
    List<Integer> plantedPKeys;

    @Nullable
    SimSubnet subnet;

    int lid;
    int lmc;
    /** Its highest supported rate, its highest enabled rate, and the rate of its link. */
    LinkRate supported = DEFAULT_RATE, enabled = DEFAULT_RATE, active = DEFAULT_RATE;

    LinkRate cableRate = DEFAULT_RATE;

    SimPort(SimNode node, int number) {
        this.node = node;
        this.number = number;
        Port model = node.model.port(node.isSwitch() ? 0 : number);
        guid = model == null ? new Guid(node.model.guid().value() + number) : model.guid();
    }

    @Override
    public SimulatedNode node() {
        return node;
    }

    @Override
    public int number() {
        return number;
    }

    @Override
    public Optional<SimulatedPort> otherEnd() {
        return Optional.ofNullable(pulled ? null : cable);
    }

    @Override
    public Optional<LinkRate> rate() {
        return isUp() ? Optional.of(active) : Optional.empty();
    }

    @Override
    public LinkRate cableRate() {
        return cableRate;
    }

    @Override
    public SimulatedState state() {
        return state;
    }

    /** The other end, while the link is up. */
    @Nullable
    SimPort peer() {
        return pulled || disabled || untrained || cable == null || cable.disabled ? null : cable;
    }

    /** The protect bits. A Get with a wrong M_Key reads everything at 0, everything but the key at 1, and nothing above. */
    int protection() {
        return writtenProtection != null ? writtenProtection : mKey == 0 ? 0 : 2;
    }

    /** Its partition table. As with OpenSM, a switch port has that of the host on it. */
    List<Integer> pKeys() {
        return plantedPKeys != null ? plantedPKeys : member().pKeys();
    }

    /** As OpenSM has it by default, the switch ports that hosts hang on enforce partitions. */
    boolean enforcesPartitions() {
        return !member().equals(node);
    }

    private SimNode member() {
        return node.isSwitch() && cable != null && !cable.node.isSwitch() ? cable.node : node;
    }

    Gid gid() {
        return new Gid(Gid.DEFAULT_PREFIX, guid);
    }

    boolean isUp() {
        return number == 0 || peer() != null;
    }

    /** The port that holds this one's LID. */
    SimPort endPort() {
        return node.isSwitch() ? node.ports[0] : this;
    }
}
