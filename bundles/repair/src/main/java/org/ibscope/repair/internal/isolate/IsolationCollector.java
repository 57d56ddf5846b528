package org.ibscope.repair.internal.isolate;

import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.PortReader;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.site.IsolatedCables;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Reads the records of isolations, and asks their ports whether they are still disabled. */
@Component
public final class IsolationCollector implements Collector {
    public static final String NAME = IsolatedCables.COLLECTOR;

    /**
     * The records of this fabric's switches, as they were at a time.
     *
     * @param enabled those whose port is enabled, though no command is working on it
     * @param unread those of {@code out} whose port did not tell its state
     */
    record Reading(Instant time, List<Isolation> out, List<Isolation> enabled, List<Isolation> unread) {}

    private final IsolationFile file;

    @Activate
    public IsolationCollector(@Reference IsolationFile file) {
        this.file = file;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Optional<Duration> interval() {
        return Optional.of(Duration.ZERO);
    }

    @Override
    public boolean sendsSmps() {
        return false;
    }

    @Override
    public Snapshot collect(Snapshot snapshot, Context context) {
        List<Isolation> records = file.read();
        Instant now = Instant.now();
        Set<Isolation> enabled = new LinkedHashSet<>();
        Set<PortId> told = new HashSet<>();
        Planes planes = Planes.of(snapshot.fabric());
        List<Isolation> here = records.stream()
                .filter(each -> planes.merged().port(each.near().id()) != null)
                .toList();
        // In serve the scan may be older than the record, so it cannot tell.
        PortReader reader = context.reader(snapshot.fabric());
        here.stream()
                .filter(each -> !each.isBusy(now))
                .forEach(each -> planes.planes(each.near().id()).forEach(port -> {
                    Consumer<Data<PortInfo>> judge = info -> {
                        told.add(port.id());
                        if (info.get(PortInfo.PHYSICAL_STATE) != PortInfo.DISABLED) {
                            enabled.add(each);
                        }
                    };
                    if (context.session().options().allowsSmps()) {
                        reader.ask(port, PortInfo.LAYOUT, port.number(), judge);
                    } else {
                        Optional.ofNullable(port.info()).ifPresent(judge);
                    }
                }));
        List<Gap> gaps = reader.finish("whether the isolated port is still disabled");
        return add(
                        snapshot,
                        new Reading(
                                now,
                                here.stream()
                                        .filter(each -> !enabled.contains(each))
                                        .toList(),
                                List.copyOf(enabled),
                                here.stream()
                                        .filter(each -> !each.isBusy(now)
                                                && !enabled.contains(each)
                                                && !planes.planes(each.near().id()).stream()
                                                        .map(Port::id)
                                                        .allMatch(told::contains))
                                        .toList()))
                .withGaps(gaps);
    }

    private static Snapshot add(Snapshot snapshot, Reading reading) {
        return snapshot.with(Reading.class, reading)
                .with(
                        IsolatedCables.class,
                        new IsolatedCables(reading.out.stream()
                                .map(each -> new IsolatedCables.Cable(
                                        each.near().id(), each.farEnd(), each.account(reading.time)))
                                .toList()));
    }

    @Override
    public Optional<Json> save(Snapshot snapshot) {
        return snapshot.get(Reading.class)
                .map(reading -> Json.object()
                        .put("seconds", reading.time.getEpochSecond())
                        .put("out", reading.out.stream().map(Isolation::json))
                        .put("enabled", reading.enabled.stream().map(Isolation::json))
                        .put("unread", reading.unread.stream().map(Isolation::json)));
    }

    @Override
    public Snapshot restore(Snapshot snapshot, JsonInput saved) {
        Fabric fabric = Planes.of(snapshot.fabric()).merged();
        Function<String, List<Isolation>> list = name -> saved.get(name).optional().stream()
                .flatMap(JsonInput::items)
                .map(Isolation::read)
                .filter(each -> fabric.port(each.near().id()) != null)
                .toList();
        return add(
                snapshot,
                new Reading(
                        Instant.ofEpochSecond(saved.get("seconds").number(Instant.MAX.getEpochSecond())),
                        list.apply("out"),
                        list.apply("enabled"),
                        list.apply("unread")));
    }
}
