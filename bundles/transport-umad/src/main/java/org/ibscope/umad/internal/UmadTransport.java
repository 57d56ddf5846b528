package org.ibscope.umad.internal;

import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.ibscope.mad.transport.Channel;
import org.ibscope.mad.transport.DriverFacts;
import org.ibscope.mad.transport.LocalDevice;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.mad.transport.Transport;
import org.ibscope.util.IbException;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** Reaches a real fabric. The library is loaded at first use, so that the bundle starts on a host that lacks it. */
@Component
public final class UmadTransport implements Transport {
    private final Supplier<Umad> loader;
    private @Nullable Umad umad;

    @Activate
    public UmadTransport(BundleContext context) {
        this(() -> NativeUmad.load(context.getProperty("ibscope.umad.library")));
    }

    UmadTransport(Supplier<Umad> loader) {
        this.loader = loader;
    }

    private synchronized Umad umad() {
        if (umad == null) {
            umad = loader.get();
        }
        return umad;
    }

    @Override
    public String name() {
        return "umad";
    }

    @Override
    public List<LocalDevice> devices() {
        return umad().devices();
    }

    @Override
    public List<String> deviceNames() {
        return umad().names();
    }

    @Override
    public LocalPort choose(@Nullable String device, int port) {
        return choose(device, port, any -> true);
    }

    @Override
    public LocalPort chooseAccessible(@Nullable String device, int port) {
        return choose(device, port, umad()::mayOpen);
    }

    private LocalPort choose(@Nullable String device, int port, Predicate<LocalPort> isPreferred) {
        List<LocalDevice> devices = devices();
        if (devices.stream().noneMatch(each -> device == null || each.name().equals(device))) {
            List<String> unreadable = deviceNames().stream()
                    .filter(name -> device == null || name.equals(device))
                    .toList();
            if (!unreadable.isEmpty()) {
                throw new IbException("Cannot read " + String.join(", ", unreadable)
                        + " from /sys/class/infiniband. See dmesg for the driver's errors.");
            }
        }
        return PortChoice.choose(devices, device, port, umad()::isBridge, isPreferred);
    }

    @Override
    public List<LocalPort> fabricPorts() {
        return PortChoice.fabricPorts(devices(), umad()::isBridge);
    }

    @Override
    public DriverFacts driverFacts(LocalPort port) {
        return SysfsFacts.of(Sysfs.SYSTEM, port);
    }

    @Override
    public Channel open(LocalPort port) {
        return new UmadChannel(umad(), PortChoice.halves(devices(), port));
    }
}
