package org.ibscope.discovery.collect;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.discovery.Needs;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.collect.CollectorRunner;
import org.ibscope.fabric.collect.RegisteredCollector;
import org.ibscope.fabric.file.SnapshotFile;
import org.ibscope.whiteboard.Whiteboard;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/**
 * The collectors that are registered now. It declares no reference to them, so that a command which needs only the fabric
 * starts none of their bundles. A command that needs them declares one itself.
 */
@Component(service = CollectorRegistry.class)
public final class CollectorRegistry {
    private final Whiteboard<Collector, RegisteredCollector.Declaration> whiteboard;

    @Activate
    public CollectorRegistry(BundleContext context) {
        whiteboard = Whiteboard.of(context, Collector.class, RegisteredCollector.Declaration::of);
    }

    public CollectorRegistry(List<? extends Collector> collectors) {
        whiteboard = Whiteboard.of(collectors, RegisteredCollector.Declaration::of);
    }

    public CollectorRunner choose(Needs needs) {
        CollectorRunner chosen = CollectorRunner.of(whiteboard.now())
                .only(each -> needs.rule().test(each.name(), each.declared().measures()));
        List<Gap> absent = needs.required().stream()
                .filter(name -> chosen.collectors().stream()
                        .noneMatch(each -> each.name().equals(name)))
                .sorted()
                .map(name -> new Gap(
                                List.of(),
                                "no running bundle reads the " + name,
                                "ibscope bundles lists those that run.")
                        .leftBy(name))
                .toList();
        // Nothing is known of a broken one, so it counts wherever a collector of any name might have been chosen.
        boolean brokenMatter = !absent.isEmpty() || needs.rule().test("", true);
        Stream<Gap> broken = chosen.gaps().stream().filter(any -> brokenMatter);
        return new CollectorRunner(
                chosen.collectors(), Stream.concat(broken, absent.stream()).toList(), chosen.kept());
    }

    /** The options of them all. */
    public List<Setting> options() {
        return choose(Needs.everything()).collectors().stream()
                .flatMap(each -> each.declared().options().stream())
                .toList();
    }

    /** The names under which a snapshot's file holds data that none of them reads. */
    public List<String> unreadData(Snapshot opened) {
        Set<String> known = choose(Needs.everything()).collectors().stream()
                .map(RegisteredCollector::name)
                .collect(Collectors.toSet());
        return opened.get(SnapshotFile.CollectorData.class).stream()
                .flatMap(data -> data.byName().names().stream())
                .filter(name -> !known.contains(name))
                .toList();
    }
}
