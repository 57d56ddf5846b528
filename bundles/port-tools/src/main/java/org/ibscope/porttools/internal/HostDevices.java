package org.ibscope.porttools.internal;

import java.util.List;
import org.ibscope.command.Invocation;
import org.ibscope.mad.MadService;
import org.ibscope.mad.transport.LocalDevice;

/** This host's devices: those that could be read, and the names of the others. */
record HostDevices(List<LocalDevice> readable, List<String> unreadable) {
    static HostDevices read(MadService mad) {
        List<LocalDevice> devices = mad.devices();
        List<String> names = devices.stream().map(LocalDevice::name).toList();
        return new HostDevices(
                devices,
                mad.deviceNames().stream().filter(name -> !names.contains(name)).toList());
    }

    boolean isEmpty() {
        return readable.isEmpty() && unreadable.isEmpty();
    }

    static void warn(Invocation call, List<String> unreadable) {
        unreadable.forEach(name ->
                call.warn("Cannot read " + name + " from /sys/class/infiniband. See dmesg for the driver's errors."));
    }
}
