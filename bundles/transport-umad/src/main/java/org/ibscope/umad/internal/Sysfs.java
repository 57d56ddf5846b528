package org.ibscope.umad.internal;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.transport.LocalPort;

/** What the kernel tells of the devices and libibumad does not. */
record Sysfs(Path root) {
    static final Sysfs SYSTEM = new Sysfs(Path.of("/sys/class/infiniband"));

    /** In the vital product data of an adapter that manages NVSwitches. Not confirmed on hardware. */
    private static final String BRIDGE_MARKER = "SW_MNG";

    private static final Map<Counter, String> COUNTERS = Map.of(
            Counter.SYMBOL_ERRORS,
            "symbol_error",
            Counter.LINK_RECOVERIES,
            "link_error_recovery",
            Counter.LINK_DOWNED,
            "link_downed",
            Counter.RCV_ERRORS,
            "port_rcv_errors",
            Counter.LINK_INTEGRITY_ERRORS,
            "local_link_integrity_errors",
            Counter.BUFFER_OVERRUNS,
            "excessive_buffer_overrun_errors");

    Map<Counter, Long> errorCounters(LocalPort port) {
        Map<Counter, Long> values = new EnumMap<>(Counter.class);
        COUNTERS.forEach((counter, file) -> {
            String text = read(port.device(), "ports/" + port.number() + "/counters/" + file)
                    .strip();
            if (text.matches("\\d{1,18}")) {
                values.put(counter, Long.valueOf(text));
            }
        });
        return values;
    }

    boolean has(String device) {
        return Files.exists(root.resolve(device));
    }

    /** The devices whose type cannot be read. The library does not even list them. */
    List<String> untyped() {
        return Arrays.stream(Objects.requireNonNullElse(root.toFile().list(), new String[0]))
                .filter(device -> read(device, "node_type").isBlank())
                .toList();
    }

    /** Only root may read the data that tells, so for other users no device is one. */
    boolean isBridge(String device) {
        return read(device, "device/vpd").contains(BRIDGE_MARKER);
    }

    /** Empty if the file cannot be read. */
    String read(String device, String file) {
        try {
            return Files.readString(root.resolve(device).resolve(file), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            return "";
        }
    }
}
