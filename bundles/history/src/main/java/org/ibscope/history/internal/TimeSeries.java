package org.ibscope.history.internal;

import org.ibscope.fabric.check.Measurement;

/**
 * Something that is followed over time at each port.
 *
 * @param name with the values of the quantity's labels: "fan speed (fan 2)"
 */
record TimeSeries(String quantity, String name, String unit) {
    static final TimeSeries SENT = new TimeSeries("sent", "sent", "bytes_per_second"),
            RECEIVED = new TimeSeries("received", "received", "bytes_per_second"),
            WAITS = new TimeSeries("waits", "waits", "ticks_per_second");

    static TimeSeries of(Measurement value) {
        return new TimeSeries(
                value.quantity().id(), value.name(), value.quantity().unit());
    }
}
