package org.ibscope.phy.internal.registers;

import java.util.Set;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.transport.PcieState;

/** MPEIN: one of an adapter's links to its hosts. A width or a generation of 0 is unknown. */
public record PcieLink(Data<PcieLink> data) {
    public static final Register<PcieLink> REGISTER = new Register<>("MPEIN", 0x9050, 32, PcieLink::new);
    public static final Field<PcieLink> INDEX = REGISTER.field("pcie_index", 8, 8);
    public static final Field<PcieLink> BEST_WIDTH = REGISTER.field("link_width_enabled", 72, 8);
    public static final Field<PcieLink> BEST_SPEED = REGISTER.field("link_speed_enabled", 80, 16);
    public static final Field<PcieLink> WIDTH = REGISTER.field("link_width_active", 104, 8);
    public static final Field<PcieLink> SPEED = REGISTER.field("link_speed_active", 112, 16);
    public static final Field<PcieLink> ADDRESS = REGISTER.field("bdf0", 160, 16);
    public static final Field<PcieLink> TYPE = REGISTER.field("port_type", 208, 4);
    public static final Field<PcieLink> SLOT_SPEED = REGISTER.field("link_peer_max_speed", 224, 16);

    /** A socket-direct or multi-host card has up to this many links. */
    public static final int INDEXES = 4;

    private static final Set<Integer> TOWARDS_HOST = Set.of(0, 5);

    public static Data<PcieLink> at(int index) {
        return REGISTER.request().set(INDEX, index).build();
    }

    public int index() {
        return data.getInt(INDEX);
    }

    /** Whether it is an endpoint or an upstream port that a host uses. Firmware answers for spare indexes too, with no address. */
    public boolean isInUse() {
        return width() > 0
                && generation() > 0
                && TOWARDS_HOST.contains(data.getInt(TYPE))
                && (index() == 0 || data.get(ADDRESS) != 0);
    }

    public int width() {
        return data.getInt(WIDTH);
    }

    public int bestWidth() {
        return data.getInt(BEST_WIDTH);
    }

    public int generation() {
        return generation(SPEED);
    }

    public int bestGeneration() {
        return generation(BEST_SPEED);
    }

    public int slotGeneration() {
        return generation(SLOT_SPEED);
    }

    /** Bits 0 to 2 are generations 1 to 3, and from bit 4 on the bit is the generation. */
    private int generation(Field<PcieLink> field) {
        int bits = Integer.SIZE - Integer.numberOfLeadingZeros(data.getInt(field));
        return bits > 4 ? bits - 1 : bits;
    }

    public static int speedBit(int generation) {
        return 1 << (generation > 3 ? generation : generation - 1);
    }

    public PcieState.Rate now() {
        return new PcieState.Rate(generation(), width());
    }

    public PcieState.Rate best() {
        return new PcieState.Rate(bestGeneration(), bestWidth());
    }

    @Override
    public String toString() {
        return now().toString();
    }
}
