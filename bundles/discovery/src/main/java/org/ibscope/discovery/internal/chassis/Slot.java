package org.ibscope.discovery.internal.chassis;

import java.util.Comparator;

/**
 * Where a chip sits in a modular switch.
 *
 * @param model the switch's model, such as ISR9288
 */
record Slot(String model, Role role, int number, int chip) {
    static final Comparator<Slot> ORDER = Comparator.comparingInt(Slot::number).thenComparingInt(Slot::chip);

    /** The kinds of board, with their names in ibnetdiscover's output. */
    enum Role {
        LINE("Line"),
        SPINE("Spine"),
        ROUTER("SRBD");

        private final String label;

        Role(String label) {
            this.label = label;
        }
    }

    @Override
    public String toString() {
        return model + " " + role.label + " " + number + " Chip " + chip;
    }
}
