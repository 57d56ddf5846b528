package org.ibscope.umad.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.transport.DriverFacts;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.mad.transport.PcieState;
import org.jspecify.annotations.Nullable;

/** Reads a port's {@link DriverFacts}. */
final class SysfsFacts {
    private static final Map<Counter, String> COUNTERS = Map.of(
            Counter.SYMBOL_ERRORS, "symbol_error",
            Counter.LINK_RECOVERIES, "link_error_recovery",
            Counter.LINK_DOWNED, "link_downed",
            Counter.RCV_ERRORS, "port_rcv_errors",
            Counter.LINK_INTEGRITY_ERRORS, "local_link_integrity_errors",
            Counter.BUFFER_OVERRUNS, "excessive_buffer_overrun_errors");

    /** NVIDIA's virtual functions. Within a virtual machine they have no link to their parent, so only the model tells. */
    private static final Set<String> VIRTUAL_MODELS =
            Set.of("MT4100", "MT4114", "MT4116", "MT4118", "MT4120", "MT4122", "MT4124", "MT4126");

    /** The GT/s of each PCIe generation. */
    private static final List<String> SPEEDS = List.of("2.5", "5", "8", "16", "32", "64", "128");

    private static final int MOST_LANES = 32;

    private SysfsFacts() {}

    static DriverFacts of(Sysfs sysfs, LocalPort port) {
        String device = port.device();
        String folder = "ports/" + port.number();
        Path parent = sysfs.root().resolve(device).resolve("device/physfn");
        boolean isVirtual = Files.exists(parent, LinkOption.NOFOLLOW_LINKS)
                || VIRTUAL_MODELS.contains(sysfs.read(device, "hca_type").strip());
        String owner = isVirtual ? deviceAt(sysfs, parent) : null;
        if (owner != null) {
            // Each counter is a command to the firmware, and a hypervisor has hundreds of these functions.
            return new DriverFacts(Map.of(), Map.of(), true, owner, null);
        }
        return new DriverFacts(
                numbers(COUNTERS.keySet(), each -> sysfs.read(device, folder + "/counters/" + COUNTERS.get(each))),
                numbers(DriverFacts.TRANSPORT_ERRORS, name -> sysfs.read(device, folder + "/hw_counters/" + name)),
                isVirtual,
                null,
                isVirtual ? null : pcie(sysfs, device));
    }

    /** A file may be absent, or say "N/A (no PMA)". */
    private static <K> Map<K, Long> numbers(Collection<K> keys, Function<K, String> read) {
        Map<K, Long> values = new HashMap<>();
        for (K key : keys) {
            String text = read.apply(key).strip();
            if (text.matches("\\d{1,18}")) {
                values.put(key, Long.valueOf(text));
            }
        }
        return values;
    }

    private static @Nullable String deviceAt(Sysfs sysfs, Path function) {
        return sysfs.devices()
                .sorted()
                .filter(name -> isSame(function, sysfs.root().resolve(name).resolve("device")))
                .findFirst()
                .orElse(null);
    }

    private static boolean isSame(Path one, Path other) {
        try {
            return Files.isSameFile(one, other);
        } catch (IOException e) {
            return false;
        }
    }

    /** The folder above a PCI function is the bridge that it hangs on. */
    private static @Nullable PcieState pcie(Sysfs sysfs, String device) {
        PcieState.Rate now = rate(sysfs, device, "device/current");
        return now.equals(PcieState.Rate.UNKNOWN)
                ? null
                : new PcieState(now, rate(sysfs, device, "device/max"), rate(sysfs, device, "device/../max"));
    }

    /** The speed is "16.0 GT/s PCIe", "8 GT/s" or "Unknown". An unknown width is 0, 63 or 255. */
    private static PcieState.Rate rate(Sysfs sysfs, String device, String prefix) {
        String speed = sysfs.read(device, prefix + "_link_speed").replaceFirst("(?s)(\\.0)? GT/s.*", "");
        String width = sysfs.read(device, prefix + "_link_width").strip();
        int lanes = width.matches("\\d\\d?") ? Integer.parseInt(width) : 0;
        return new PcieState.Rate(SPEEDS.indexOf(speed) + 1, lanes > MOST_LANES ? 0 : lanes);
    }
}
