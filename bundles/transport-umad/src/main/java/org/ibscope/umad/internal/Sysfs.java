package org.ibscope.umad.internal;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.mad.transport.LocalPort;

/** What the kernel tells of the devices and libibumad does not. */
record Sysfs(Path root) {
    static final Sysfs SYSTEM = new Sysfs(Path.of("/sys/class/infiniband"));

    /** In the vital product data of an adapter that manages NVSwitches. Not confirmed on hardware. */
    private static final String BRIDGE_MARKER = "SW_MNG";

    boolean has(String device) {
        return Files.exists(root.resolve(device));
    }

    /** The devices whose type cannot be read. The library does not even list them. */
    List<String> untyped() {
        return devices().filter(device -> read(device, "node_type").isBlank()).toList();
    }

    Stream<String> devices() {
        return Arrays.stream(Objects.requireNonNullElse(root.toFile().list(), new String[0]));
    }

    /** The name of a port's file in /dev/infiniband, such as umad0. */
    Optional<String> madDevice(LocalPort port) {
        Sysfs mad = new Sysfs(root.resolveSibling("infiniband_mad"));
        return mad.devices()
                .filter(name -> name.startsWith("umad")
                        && mad.read(name, "ibdev").strip().equals(port.device())
                        && mad.read(name, "port").strip().equals(Integer.toString(port.number())))
                .findAny();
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
