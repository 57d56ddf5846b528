package org.ibscope.mad.transport;

/** An adapter's PCIe link: how it runs, and the most that the adapter and its slot can do. */
public record PcieState(Rate now, Rate adapter, Rate slot) {
    /** A generation or a number of lanes of 0 is unknown. */
    public record Rate(int generation, int lanes) {
        public static final Rate UNKNOWN = new Rate(0, 0);

        /** "Gen5 x16", or as much of that as is known. */
        @Override
        public String toString() {
            return ((generation == 0 ? "" : "Gen" + generation) + (lanes == 0 ? "" : " x" + lanes)).strip();
        }
    }
}
