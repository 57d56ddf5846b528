package org.ibscope.discovery.diags;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.internal.sa.FabricTables;
import org.ibscope.discovery.internal.sa.SaFabric;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.watch.ServiceMemory;
import org.ibscope.fabric.watch.SweepResult;
import org.ibscope.fabric.watch.Watch;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeNames;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * Gives the fabric without a scan, where the user allows that: from the memory of this process's serve (--max-age), or
 * from the subnet manager's tables (--source sa). A session that may write gets neither.
 */
@Component(service = KnownFabrics.class)
public final class KnownFabrics {
    private final @Nullable MadService mad;
    private final Supplier<List<SweepResult>> sweeps;

    /** The watch is looked up at each use. A reference would make every command start the monitor bundle. */
    @Activate
    public KnownFabrics(@Reference MadService mad, BundleContext context) {
        this.mad = mad;
        sweeps = () -> Optional.ofNullable(context.getServiceReference(Watch.class))
                .flatMap(reference -> {
                    try {
                        return Optional.ofNullable(context.getService(reference))
                                .map(Watch::all);
                    } finally {
                        context.ungetService(reference);
                    }
                })
                .orElse(List.of());
    }

    /** Without a framework. It knows no fabric. */
    public KnownFabrics() {
        mad = null;
        sweeps = List::of;
    }

    public static boolean isFromSa(Invocation call) {
        return call.setting("source").equals(Optional.of("sa"));
    }

    /** The earliest time from which the user accepts what the service knows. Empty without --max-age. */
    public static Optional<Instant> oldest(Invocation call) {
        return call.setting("max-age")
                .map(Double::parseDouble)
                .filter(seconds -> seconds > 0)
                .map(seconds -> Instant.now().minusMillis(Math.round(seconds * 1000)));
    }

    /** The same, but not from before the last write. */
    public Instant oldestValid(Invocation call) {
        Instant allowed = oldest(call).orElseThrow();
        return mad == null ? allowed : Collections.max(List.of(allowed, mad.lastWrite()));
    }

    /** The fabric, if the user allows one of the two ways. Standard error says which it was. */
    public Optional<Fabric> fabric(MadSession session, Invocation call, NodeNames names) {
        Optional<ServiceMemory> memory = memory(session, call, names);
        memory.ifPresent(known -> sayAge(known.scanned(), call));
        return memory.map(ServiceMemory::fabric).or(() -> managersView(session, call));
    }

    /** The service's last sweep, if it watches through the same local port. */
    public Optional<SweepResult> lastSweep(MadSession session) {
        return sweeps.get().stream()
                .filter(sweep -> sweep.memory()
                        .filter(memory ->
                                memory.localPort().equals(session.localPort().name()))
                        .isPresent())
                .findFirst();
    }

    /** What the service knows, if the user allows it. Standard error says why not, if that is so. */
    public Optional<ServiceMemory> memory(MadSession session, Invocation call, NodeNames names) {
        Instant oldest = oldest(call).orElse(null);
        if (oldest == null || session.options().writes()) {
            return Optional.empty();
        }
        ServiceMemory memory = lastSweep(session).flatMap(SweepResult::memory).orElse(null);
        String obstacle = memory == null
                ? "no service has scanned through " + session.localPort().name()
                : mad != null && !memory.scanned().isAfter(mad.lastWrite())
                        ? "the service has not scanned since the last write"
                        : memory.scanned().isBefore(oldest)
                                ? "the service's scan is " + age(memory.scanned()) + " old"
                                : !memory.names().equals(NodeNames.NONE)
                                                && !memory.names().equals(names)
                                        ? "the service has another node name map"
                                        : null;
        if (obstacle != null) {
            call.warn("reading the fabric now, in spite of --max-age: " + obstacle);
            return Optional.empty();
        }
        return Optional.ofNullable(memory);
    }

    public static void sayAge(Instant time, Invocation call) {
        call.warn("this is from the service's memory, and up to " + age(time) + " old");
    }

    private static String age(Instant time) {
        return Math.max(1, (Duration.between(time, Instant.now()).toMillis() + 999) / 1000) + " s";
    }

    /** The fabric by the subnet manager's tables, if the user asks for that. */
    public Optional<Fabric> managersView(MadSession session, Invocation call) {
        if (mad == null || !isFromSa(call) || session.options().writes()) {
            return Optional.empty();
        }
        Fabric fabric = SaFabric.build(FabricTables.read(mad.resolver(), session), session.localPort());
        call.warn("this is the subnet manager's view, as of its last sweep");
        return Optional.of(fabric);
    }
}
