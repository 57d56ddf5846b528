package org.ibscope.adaptive.internal.port;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Why a device calls a port unhealthy. */
public enum UnhealthyReason {
    CREDIT_WATCHDOG(
            2,
            "its credit watchdog fired, because the other end stopped taking packets",
            "Check whether the device at the other end has hung, and restart it or its driver."),
    PLANE_SYMMETRY(
            3,
            "its planes are not alike",
            "Check that all planes of the cable are up and lead to one port. Reseat the cable; if that does not help, replace it."),
    RAW_BER(4, "its raw BER passed the device's limit"),
    EFFECTIVE_BER(5, "its effective BER passed the device's limit"),
    SYMBOL_BER(6, "its symbol BER passed the device's limit"),
    CONTAIN_AND_DRAIN(
            8,
            "it drops its traffic to contain an error (contain and drain)",
            "Look for the first error in the logs of both devices and of the subnet manager, and then reset the port.");

    /** The codes that are no reason. */
    public static final int NOT_SUPPORTED = 0, HEALTHY = 1;

    final int code;
    private final String problem;
    private final String advice;

    UnhealthyReason(int code, String problem) {
        this(code, problem, "Clean and reseat both ends of the cable; if that does not help, replace it.");
    }

    UnhealthyReason(int code, String problem, String advice) {
        this.code = code;
        this.problem = problem;
        this.advice = advice;
    }

    public static Optional<UnhealthyReason> of(int code) {
        return Stream.of(values()).filter(reason -> reason.code == code).findAny();
    }

    public String problem() {
        return problem;
    }

    public String advice() {
        return advice;
    }

    public boolean isOfCable() {
        return this != CREDIT_WATCHDOG && this != CONTAIN_AND_DRAIN;
    }

    /** As the fault's verb takes it. */
    String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
