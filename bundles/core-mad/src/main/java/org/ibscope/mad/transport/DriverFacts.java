package org.ibscope.mad.transport;

import java.util.List;
import java.util.Map;
import org.ibscope.mad.pm.Counter;
import org.jspecify.annotations.Nullable;

/**
 * What the driver shows of a port without any MAD. What it does not show is left out.
 *
 * @param errors the error counters, as wide as PortCounters has them
 * @param transportErrors those of {@link #TRANSPORT_ERRORS}
 * @param isVirtual whether its device is a virtual function
 * @param parent the physical device of a virtual function, if this host sees that
 */
public record DriverFacts(
        Map<Counter, Long> errors,
        Map<String, Long> transportErrors,
        boolean isVirtual,
        @Nullable String parent,
        @Nullable PcieState pcie) {
    /** The files in hw_counters that count packets which a connection lost. */
    public static final List<String> TRANSPORT_ERRORS = List.of(
            "req_transport_retries_exceeded",
            "local_ack_timeout_err",
            "packet_seq_err",
            "implied_nak_seq_err",
            "out_of_sequence");

    public static final DriverFacts NONE = new DriverFacts(Map.of(), Map.of(), false, null, null);

    public DriverFacts {
        errors = Map.copyOf(errors);
        transportErrors = Map.copyOf(transportErrors);
    }
}
