package org.ibscope.drain.internal;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.drain.Drainer;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.watch.CableHistory;
import org.ibscope.fabric.watch.Event;
import org.ibscope.fabric.watch.OpenFinding;
import org.ibscope.fabric.watch.SweepResult;
import org.ibscope.fabric.watch.Watch;
import org.ibscope.fabric.watch.WatchListener;
import org.ibscope.fabric.watch.WatchedSubnet;
import org.ibscope.health.Health;
import org.ibscope.subnet.Subnets;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.ibscope.util.TimeRange;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/** Gives serve {@code --drain}. After each sweep it judges the hosts by the last sweep of every subnet. */
@Component
public final class DrainListener implements WatchListener {
    private static final String DRAIN = "drain", LIMIT = "drain-limit", QUIET = "drain-quiet";

    private final Watch watch;
    private final Health health;
    private final Subnets subnets;
    private final List<Drainer> drainers;
    private volatile @Nullable DrainRules rules;

    @Activate
    public DrainListener(
            @Reference Watch watch,
            @Reference Health health,
            @Reference Subnets subnets,
            @Reference(policyOption = ReferencePolicyOption.GREEDY) List<Drainer> drainers) {
        this.watch = watch;
        this.health = health;
        this.subnets = subnets;
        this.drainers = List.copyOf(drainers);
    }

    @Override
    public List<Setting> options() {
        return Stream.concat(
                        Stream.of(
                                Setting.value(
                                                DRAIN,
                                                "SCHEDULER",
                                                "Keep new jobs off hosts that have a fault: " + names() + ".")
                                        .validatedBy(this::drainer),
                                Setting.value(
                                                LIMIT,
                                                "PERCENT",
                                                "The most hosts that are drained at once. Default: 5, and at least one host.")
                                        .validatedBy(DrainListener::percent),
                                Setting.value(
                                                QUIET,
                                                "AGE",
                                                "How long a drained host must be ok before it is released. Default: 15m.")
                                        .validatedBy(DrainListener::quiet),
                                DRY_RUN),
                        drainers.stream().flatMap(drainer -> drainer.options().stream()))
                .toList();
    }

    private String names() {
        return drainers.stream().map(Drainer::name).sorted().collect(Collectors.joining(" or "));
    }

    private Drainer drainer(String name) {
        return drainers.stream()
                .filter(drainer -> drainer.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new InputException("--drain takes " + names() + ", not " + Text.quote(name)));
    }

    private static double percent(String text) {
        double percent = text.matches("\\d{1,3}(\\.\\d+)?%?") ? Double.parseDouble(text.replace("%", "")) : 0;
        if (percent <= 0 || percent > 100) {
            throw new InputException(
                    "--drain-limit " + Text.quote(text) + " is not a percentage above 0 and up to 100, such as 5");
        }
        return percent;
    }

    private static Duration quiet(String text) {
        return TimeRange.parseAge("--" + QUIET, text);
    }

    @Override
    public Runnable watching(WatchedSubnet subnet) {
        if (subnet.option(DRAIN).isEmpty()) {
            return () -> {};
        }
        gauge(
                subnet,
                "ibscope_drained_hosts",
                "Hosts that ibscope holds drained, in all subnets.",
                DrainRules::drained);
        gauge(
                subnet,
                "ibscope_drain_over_limit_hosts",
                "Hosts with a fault that --drain-limit keeps in service, in all subnets.",
                DrainRules::waiting);
        gauge(
                subnet,
                "ibscope_drain_failing",
                "1 while hosts cannot be drained or released.",
                own -> own.isFailing() ? 1 : 0);
        // The next run of serve may have other options.
        return () -> rules = null;
    }

    private void gauge(WatchedSubnet subnet, String name, String help, Function<DrainRules, Integer> value) {
        subnet.gauge(name, help, () -> Optional.ofNullable(rules).map(value).orElse(0));
    }

    @Override
    public synchronized void swept(SweepResult sweep) {
        List<SweepResult> sweeps = sweep.option(DRAIN).isEmpty()
                ? List.of()
                : watch.all().stream().filter(each -> each.folder().isPresent()).toList();
        if (sweeps.isEmpty()) {
            return;
        }
        DrainRules own = Optional.ofNullable(rules).orElseGet(() -> start(sweep));
        rules = own;
        Map<String, HostVerdict> verdicts = new HashMap<>();
        sweeps.forEach(each -> judge(each).addTo(verdicts));
        List<Instant> times = sweeps.stream().map(SweepResult::ended).toList();
        own.step(new DrainRules.Reading(verdicts, Collections.min(times), Collections.max(times)));
    }

    private SubnetVerdicts judge(SweepResult sweep) {
        SubnetVerdicts verdicts = new SubnetVerdicts(
                String.valueOf(sweep.folder().orElseThrow().getFileName()), sweep.snapshot(), health.traits());
        Optional<CableHistory> history = sweep.snapshot().get(CableHistory.class);
        history.ifPresent(verdicts::remember);
        for (OpenFinding open : sweep.open()) {
            // One that is only held open must not drain a host again that a person has repaired and resumed.
            // At the first sweep, those of an earlier run look as if they had just been seen.
            boolean isSeen = !open.isUnknown()
                    && sweep.sweeps() > 1
                    && sweep.memory().isPresent()
                    && history.filter(now -> open.seen().isBefore(now.now())).isEmpty();
            verdicts.found(open.check(), open.finding(), isSeen ? "" : "not seen in the last sweep");
        }
        sweep.coverage().forEach(verdicts::covered);
        return verdicts;
    }

    private DrainRules start(SweepResult sweep) {
        Drainer drainer = drainer(sweep.option(DRAIN).orElseThrow());
        Map<String, String> options = new HashMap<>();
        drainer.options()
                .forEach(option -> sweep.option(option.name()).ifPresent(value -> options.put(option.name(), value)));
        boolean isDry = sweep.option(DRY_RUN.name()).isPresent();
        return new DrainRules(
                isDry ? new DryRunDrainer(drainer) : drainer,
                isDry
                        ? new DrainRecord.InMemory()
                        : new DrainRecord.OnDisk(
                                subnets.folder().resolveSibling("drained-" + drainer.name() + ".json")),
                new DrainRules.Limits(
                        percent(sweep.option(LIMIT).orElse("5")),
                        quiet(sweep.option(QUIET).orElse("15m")),
                        Map.copyOf(options)),
                (type, alert, message, ports) ->
                        report(type, alert, (isDry ? "Dry run, nothing was changed: " : "") + message, ports));
    }

    /** In one subnet only, so that people are told once. */
    private void report(String type, @Nullable Severity alert, String message, List<PortId> ports) {
        List<SweepResult> all = watch.all();
        all.stream()
                .filter(sweep -> ports.stream()
                        .anyMatch(port -> sweep.snapshot().fabric().port(port) != null))
                .findFirst()
                .or(() ->
                        all.stream().filter(sweep -> sweep.folder().isPresent()).findFirst())
                .map(sweep -> Event.of(type, message, ports, sweep.snapshot().fabric())
                        .in(sweep.subnet()))
                .ifPresent(event -> watch.report(alert == null ? event : event.alerting(alert)));
    }
}
