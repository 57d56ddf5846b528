package org.ibscope.notify.internal;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.watch.Event;
import org.ibscope.fabric.watch.OpenFinding;
import org.ibscope.fabric.watch.SweepResult;
import org.ibscope.fabric.watch.WatchedSubnet;

/** Hands one subnet's findings and events to its couriers and its program. */
final class SubnetNotifier {
    private final List<Webhook> hooks;
    private final Duration quiet;
    private final NotifyContext context;
    private final Optional<ProgramQueue> program;
    private final HostPlaces places = new HostPlaces();
    private final List<Event> closings = new ArrayList<>();
    private volatile List<Courier> couriers = List.of();
    private volatile String name = "";
    private Optional<Path> folder = Optional.empty();
    private long scans = -1;
    private boolean isStopped;

    /** {@code context} is given the source of the subnet's name. */
    SubnetNotifier(
            List<Webhook> hooks,
            Duration quiet,
            Optional<EventProgram> program,
            Function<Supplier<String>, NotifyContext> context) {
        this.hooks = hooks;
        this.quiet = quiet;
        this.context = context.apply(this::name);
        this.program = program.map(each -> new ProgramQueue(each, this.context));
    }

    void start(WatchedSubnet subnet) {
        if (!hooks.isEmpty()) {
            subnet.gauge(
                    "ibscope_notify_failing",
                    "URLs of --notify-file whose last delivery failed.",
                    () -> couriers.stream()
                            .filter(each -> each.outbox.isFailing())
                            .count());
            subnet.gauge(
                    "ibscope_notify_waiting",
                    "Events that are yet to be delivered, summed over the URLs.",
                    () -> couriers.stream()
                            .mapToInt(each -> each.outbox.waiting())
                            .sum());
        }
        program.ifPresent(queue -> {
            subnet.gauge(
                    "ibscope_on_event_failures",
                    "Events since the start for which the program of --on-event failed, or was too slow to be run.",
                    queue::missed);
            queue.start();
        });
    }

    /** Empty before the first sweep. */
    String name() {
        return name;
    }

    synchronized void happened(List<Event> events) {
        Instant now = Instant.now();
        for (Event event : events) {
            program.ifPresent(queue -> queue.add(event));
            Notice.ofAction(event).ifPresent(action -> couriers.forEach(each -> each.outbox.acted(action, now)));
            if (event.type().equals(Notice.CLOSED)) {
                closings.add(event);
            }
        }
        couriers.forEach(Courier::save);
    }

    /** {@code early} are the events that came before the subnet's name was known. */
    synchronized void swept(SweepResult sweep, List<Event> early) {
        if (isStopped) {
            return;
        }
        name = sweep.subnet();
        boolean isNew = !sweep.folder().equals(folder);
        if (isNew) {
            couriers.forEach(Courier::stop);
            folder = sweep.folder();
            couriers = hooks.stream()
                    .map(hook -> new Courier(hook, folder.orElseThrow(), quiet, context))
                    .toList();
        }
        happened(early);
        if (!couriers.isEmpty()) {
            Map<Long, Notice> findings = findings(sweep);
            couriers.forEach(each -> each.outbox.swept(findings, closings, Instant.now()));
            couriers.forEach(Courier::save);
        }
        closings.clear();
        if (isNew) {
            couriers.forEach(Courier::start);
        }
    }

    private Map<Long, Notice> findings(SweepResult sweep) {
        Fabric fabric = sweep.snapshot().fabric();
        if (sweep.scans() != scans) {
            scans = sweep.scans();
            places.learn(fabric);
        }
        Map<Long, Notice> findings = new LinkedHashMap<>();
        for (OpenFinding open : sweep.open()) {
            Finding finding = open.finding();
            Event event = Event.of(Notice.OPENED, open.check() + ": " + finding.message(), finding.ports(), fabric);
            Notice notice = new Notice(
                    event, open.check(), finding.severity(), places.at(finding.ports(), fabric), finding.advice());
            findings.put(open.id(), notice.as(Notice.OPENED, open.opened(), event.message()));
        }
        return findings;
    }

    synchronized void stop() {
        isStopped = true;
        couriers.forEach(Courier::stop);
        program.ifPresent(ProgramQueue::stop);
    }
}
