package org.ibscope.nodecheck.internal;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.check.AdapterCheck;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.transport.DriverFacts;
import org.jspecify.annotations.Nullable;

/** What was read of one port. It begins with what the driver shows, and a {@link PortInspector} adds the rest. */
final class PortReading {
    /**
     * The error counters at one end of the cable.
     *
     * @param place which port the far end is, or empty
     * @param name the same for people
     * @param evidence why there are no counts
     * @param counts none, one, or two that are a moment apart
     */
    record End(String place, String name, Evidence evidence, List<Counts> counts) {
        static End without(Evidence evidence) {
            return new End("", "", evidence, List.of());
        }
    }

    static final Evidence NO_ACCESS = Evidence.exempt("only what the driver shows can be read here");

    final HostPort port;

    @Nullable
    LinkRate rate;

    AdapterCheck.@Nullable OwnCable cable;

    End own;
    End far = End.without(NO_ACCESS);

    /** Whether it is a virtual function, or acts as one. */
    boolean refusesSmps;

    boolean holdsModule;

    /** Why nothing more could be read of it, or of the other end. */
    Evidence reached = Evidence.JUDGED;

    final Map<AdapterCheck, AdapterCheck.Result> results = new LinkedHashMap<>();
    final List<String> notes = new ArrayList<>();

    PortReading(HostPort port, Instant now) {
        this.port = port;
        rate = port.local().rate();
        refusesSmps = port.facts().isVirtual();
        own = fromDriver(port.facts(), now);
    }

    static End fromDriver(DriverFacts facts, Instant now) {
        if (!facts.errors().isEmpty()) {
            return new End("", "", Evidence.JUDGED, List.of(Counts.of(now, facts)));
        }
        return End.without(
                facts.isVirtual()
                        ? Evidence.exempt("a virtual function has no error counters")
                        : Evidence.missing(
                                "its driver shows no error counters", "Run node-check as root, and see dmesg."));
    }

    /** Null if the other end was not read. */
    @Nullable
    Link link() {
        return cable == null ? null : Link.of(cable.farEnd());
    }

    AdapterCheck.Hardware hardware() {
        return results.values().stream()
                .map(AdapterCheck.Result::hardware)
                .filter(each -> !each.equals(AdapterCheck.Hardware.UNKNOWN))
                .findFirst()
                .orElse(AdapterCheck.Hardware.UNKNOWN);
    }
}
