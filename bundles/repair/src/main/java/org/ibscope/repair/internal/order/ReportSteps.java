package org.ibscope.repair.internal.order;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.FarEnd;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.PlannedPort;
import org.ibscope.health.Report;
import org.jspecify.annotations.Nullable;

/** Makes steps of the findings' actions, and only one where several checks have seen the same thing. */
final class ReportSteps {
    /** An action at one cable or node. */
    private record Job(
            Report.Entry entry,
            String sentence,
            @Nullable PlannedPort near,
            @Nullable PlannedPort far) {
        Stream<PortId> ports() {
            return Stream.concat(Stream.ofNullable(near), Stream.ofNullable(far))
                    .flatMap(end -> end.id().stream());
        }
    }

    private final Places places;
    private final PlugMoves moves;
    private final List<Step> steps = new ArrayList<>();
    private final Set<PortId> freed = new HashSet<>(), filled = new HashSet<>();
    private final Set<Job> repairs = new LinkedHashSet<>();
    private final Map<PortId, Job> repairAtEmptyPort = new HashMap<>();

    private ReportSteps(Places places) {
        this.places = places;
        moves = new PlugMoves(places);
    }

    /** In no order yet. Where two findings ask different things of one port, the first in the report wins. */
    static List<Step> of(Report report, Places places) {
        ReportSteps all = new ReportSteps(places);
        report.entries().forEach(all::addRepairs);
        // A finding that has become part of another's still knows best where its cables belong.
        Stream.concat(
                        report.entries().stream(),
                        report.outcomes().stream()
                                .flatMap(outcome -> outcome.explained().stream()
                                        .map(finding -> new Report.Entry(outcome.id(), finding))))
                .forEach(entry -> {
                    all.addUnplugs(entry);
                    all.addMoves(entry);
                    all.addPlugIns(entry);
                });
        Set<List<?>> said = new HashSet<>();
        all.repairs.stream()
                .filter(job -> !all.isEmpty(job) || job.ports().noneMatch(all::isFilled))
                .filter(job -> said.add(Arrays.asList(job.near, job.sentence)))
                .forEach(job -> all.steps.add(all.step(job, true)));
        all.moves.makeRoom(all.steps);
        return Stream.concat(all.steps.stream(), all.moves.steps().stream()).toList();
    }

    private static List<Finding.Action> actions(Report.Entry entry, Finding.Action.Kind kind) {
        return entry.finding().actions().stream()
                .filter(action -> action.kind() == kind)
                .toList();
    }

    private boolean isFilled(PortId port) {
        return filled.contains(port) || moves.fills(port);
    }

    private boolean isFreed(PortId port) {
        return freed.contains(port) || moves.frees(port);
    }

    /** Whether it is about a cable that is not in sight. */
    private boolean isEmpty(Job job) {
        return job.near != null
                && job.near.id().filter(port -> !places.isOccupied(port)).isPresent();
    }

    private void addRepairs(Report.Entry entry) {
        for (Finding.Action action : actions(entry, Finding.Action.Kind.REPAIR)) {
            for (Job job : jobs(entry, action)) {
                repairs.add(job);
                if (isEmpty(job)) {
                    job.ports().forEach(port -> repairAtEmptyPort.putIfAbsent(port, job));
                }
            }
        }
    }

    private void addUnplugs(Report.Entry entry) {
        for (Finding.Action action : actions(entry, Finding.Action.Kind.UNPLUG)) {
            for (Job job : jobs(entry, action)) {
                if (job.ports().noneMatch(this::isFreed)) {
                    Step step = step(job, false);
                    step.frees.addAll(step.cable);
                    freed.addAll(step.cable);
                    steps.add(step);
                }
            }
        }
    }

    /** A finding's moves go together: half of a swap would do harm. */
    private void addMoves(Report.Entry entry) {
        Map<PortId, PlannedPort> own = new LinkedHashMap<>();
        actions(entry, Finding.Action.Kind.MOVE)
                .forEach(action -> own.put(
                        places.whole(requireNonNull(action.port())),
                        places.resolve(action.targets().get(0))));
        own.entrySet().removeIf(move -> move.getValue().id().equals(Optional.of(move.getKey())));
        if (own.keySet().stream().noneMatch(this::isFreed)
                && own.values().stream().flatMap(to -> to.id().stream()).noneMatch(this::isFilled)) {
            own.forEach((from, to) -> moves.add(entry, from, to));
        }
    }

    private void addPlugIns(Report.Entry entry) {
        List<Step> power = actions(entry, Finding.Action.Kind.POWER_ON).stream()
                .map(action -> new Step(entry, action.targets().get(0), null, action.sentence()))
                .toList();
        steps.addAll(power);
        for (Finding.Action action : actions(entry, Finding.Action.Kind.PLUG_IN)) {
            List<PlannedPort> ends =
                    action.targets().stream().map(places::resolve).toList();
            PlannedPort near = ends.get(0), far = ends.size() > 1 ? ends.get(1) : null;
            Job job = new Job(entry, action.sentence().replace("{}", cable(near, far, Places::target)), near, far);
            if (job.ports().noneMatch(this::isFilled)) {
                // A check that knows why the link is down has the better sentence.
                Job told = job.ports()
                        .flatMap(port -> Stream.ofNullable(repairAtEmptyPort.get(port)))
                        .findFirst()
                        .orElse(job);
                Step step = new Step(told.entry, near, far, told.sentence);
                job.ports().filter(port -> !places.isOccupied(port)).forEach(step.cable::add);
                ends.forEach(end -> step.cableIds.add(end.cableId()));
                step.fills.addAll(ends);
                step.after.addAll(power);
                job.ports().forEach(filled::add);
                steps.add(step);
            }
        }
    }

    private List<Job> jobs(Report.Entry entry, Finding.Action action) {
        Finding finding = entry.finding();
        List<PortId> ports = action.port() != null
                ? List.of(action.port())
                : finding.ports().stream()
                        .limit(action.sentence().contains("{}") ? Long.MAX_VALUE : 1)
                        .toList();
        if (ports.isEmpty()) {
            return List.of(new Job(entry, action.sentence().replace("{}", "the fabric"), null, null));
        }
        List<Job> jobs = new ArrayList<>();
        Set<PortId> done = new HashSet<>();
        for (PortId port : ports) {
            PortId whole = places.whole(port);
            if (done.add(whole)) {
                PlannedPort near = places.resolve(finding.formerName(whole)
                        .map(name -> PlannedPort.of(new FarEnd(name, whole.node(), whole.port())))
                        .orElseGet(() -> places.at(whole)));
                // Where the cable leads, or else where it should.
                PlannedPort far = places.peer(whole)
                        .map(places::at)
                        .or(() -> Optional.ofNullable(finding.expected().get(whole))
                                .map(PlannedPort::of)
                                .map(places::resolve))
                        .orElse(null);
                String name = whole.port() == 0 ? near.device() : cable(near, far, Places::name);
                Job job = new Job(entry, action.sentence().replace("{}", name), near, far);
                job.ports().forEach(done::add);
                jobs.add(job);
            }
        }
        return jobs;
    }

    private static String cable(PlannedPort near, @Nullable PlannedPort far, Function<PlannedPort, String> name) {
        return far == null
                ? "the cable in " + name.apply(near)
                : "the cable between " + name.apply(near) + " and " + name.apply(far);
    }

    private Step step(Job job, boolean isPlanned) {
        Step step = new Step(job.entry, job.near, job.far, job.sentence);
        Stream.ofNullable(job.near)
                .filter(near -> near.node() != null && near.port() == 0)
                .forEach(device -> step.cable.add(new PortId(requireNonNull(device.node()), 0)));
        job.ports().forEach(step.cable::add);
        if (isPlanned) {
            step.ends().forEach(end -> step.cableIds.add(end.cableId()));
        }
        return step;
    }
}
