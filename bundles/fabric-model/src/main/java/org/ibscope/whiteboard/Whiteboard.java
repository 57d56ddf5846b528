package org.ibscope.whiteboard;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.ibscope.fabric.Gap;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;

/**
 * The services of one type that are registered now, each with what it says of itself. They are looked up at each use, so
 * a service that has gone is soon forgotten, and its bundle's classes with it.
 *
 * @param <D> a copy of what a service declares, such as its name
 */
public final class Whiteboard<T, D> {
    private static final Duration TO_DESCRIBE = Duration.ofSeconds(30);

    /** A plugin, and what it has declared. */
    public record Entry<T, D>(Plugin<T> plugin, D declared) {}

    /**
     * The services at one moment.
     *
     * @param broken a gap for each that could not be started or described
     */
    public record Members<T, D>(List<Entry<T, D>> working, List<Gap> broken) {}

    /** By something that stands for each registration. */
    private final Supplier<Map<Object, Plugin<T>>> registered;

    private final Function<T, D> describe;
    private final Map<Object, Plugin<T>> plugins = new HashMap<>();
    private final Map<Object, Entry<T, D>> described = new HashMap<>();

    private Whiteboard(Supplier<Map<Object, Plugin<T>>> registered, Function<T, D> describe) {
        this.registered = registered;
        this.describe = describe;
    }

    public static <T, D> Whiteboard<T, D> of(BundleContext context, Class<T> type, Function<T, D> describe) {
        return new Whiteboard<>(() -> lookUp(context, type), describe);
    }

    /** Without a framework, over a list that may change. */
    public static <T, D> Whiteboard<T, D> of(List<? extends T> services, Function<T, D> describe) {
        return new Whiteboard<>(
                () -> {
                    Map<Object, Plugin<T>> found = new LinkedHashMap<>();
                    services.forEach(service ->
                            found.put(service, new Plugin<>(service.getClass().getName(), () -> service)));
                    return found;
                },
                describe);
    }

    /** The highest ranking first. */
    private static <T> Map<Object, Plugin<T>> lookUp(BundleContext context, Class<T> type) {
        Map<Object, Plugin<T>> found = new LinkedHashMap<>();
        try {
            context.getServiceReferences(type, null).stream()
                    .sorted(Comparator.reverseOrder())
                    .forEach(reference -> found.put(
                            reference,
                            new Plugin<>(
                                    Objects.toString(
                                            reference.getProperty("component.name"),
                                            "a " + type.getSimpleName() + " of " + reference.getBundle()),
                                    () -> context.getService(reference))));
        } catch (InvalidSyntaxException e) {
            throw new IllegalStateException(e);
        }
        return found;
    }

    public synchronized Members<T, D> now() {
        Map<Object, Plugin<T>> present = registered.get();
        plugins.keySet().retainAll(present.keySet());
        described.keySet().retainAll(present.keySet());
        List<Entry<T, D>> working = new ArrayList<>();
        List<Gap> broken = new ArrayList<>();
        present.forEach((key, fresh) -> {
            Plugin<T> plugin = plugins.computeIfAbsent(key, unused -> fresh);
            try {
                if (!described.containsKey(key)) {
                    described.put(key, new Entry<>(plugin, plugin.call(plugin.name(), TO_DESCRIBE, describe)));
                }
                working.add(described.get(key));
            } catch (PluginFailure e) {
                // One that has left meanwhile was being swapped, and is not broken.
                if (registered.get().containsKey(key)) {
                    broken.add(e.gap());
                }
            }
        });
        return new Members<>(working, broken);
    }
}
