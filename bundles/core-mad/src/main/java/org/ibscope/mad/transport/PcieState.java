package org.ibscope.mad.transport;

/** An adapter's PCIe link: how it runs, and the most that the adapter and its slot can do. */
public record PcieState(Rate now, Rate adapter, Rate slot) {
    /** A generation or a number of lanes of 0 is unknown. */
    public record Rate(int generation, int lanes) {
        public static final Rate UNKNOWN = new Rate(0, 0);

        /** What it can carry each way, before the packets' headers. 0 if that is not known. */
        public double bytesPerSecond() {
            return lanes * (generation < 3 ? 0.25e9 * generation : 0.985e9 * Math.pow(2, generation - 3));
        }

        /** "Gen5 x16", or as much of that as is known. */
        @Override
        public String toString() {
            return ((generation == 0 ? "" : "Gen" + generation) + (lanes == 0 ? "" : " x" + lanes)).strip();
        }
    }
}
