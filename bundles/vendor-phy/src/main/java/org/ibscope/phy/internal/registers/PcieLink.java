package org.ibscope.phy.internal.registers;

import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;

/** MPEIN: an adapter's link to its host. A width or a generation of 0 is unknown. */
public record PcieLink(Data<PcieLink> data) {
    public static final Register<PcieLink> REGISTER = new Register<>("MPEIN", 0x9050, 32, PcieLink::new);
    public static final Field<PcieLink> BEST_WIDTH = REGISTER.field("link_width_enabled", 72, 8);
    public static final Field<PcieLink> BEST_SPEED = REGISTER.field("link_speed_enabled", 80, 16);
    public static final Field<PcieLink> WIDTH = REGISTER.field("link_width_active", 104, 8);
    public static final Field<PcieLink> SPEED = REGISTER.field("link_speed_active", 112, 16);
    public static final Field<PcieLink> SLOT_SPEED = REGISTER.field("link_peer_max_speed", 224, 16);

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

    /** What it can carry each way, before the packets' headers. */
    public double bytesPerSecond() {
        return width() * (generation() < 3 ? 0.25e9 * generation() : 0.985e9 * Math.pow(2, generation() - 3));
    }

    public static String name(int generation, int width) {
        return "Gen" + generation + " x" + width;
    }

    @Override
    public String toString() {
        return name(generation(), width());
    }
}
