package org.ibscope.health.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.Snapshots;
import org.ibscope.discovery.collect.CollectorRegistry;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.CheckTraits;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Settings;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Threshold;
import org.ibscope.fabric.collect.RegisteredCollector;
import org.ibscope.fabric.site.IsolatedCables;
import org.ibscope.fabric.watch.SweepResult;
import org.ibscope.health.CheckOptions;
import org.ibscope.health.Health;
import org.ibscope.health.Outcome;
import org.ibscope.health.Report;
import org.ibscope.health.internal.checks.Thresholds;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.ibscope.whiteboard.Deadline;
import org.ibscope.whiteboard.Whiteboard;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** The references tell the launcher to start the bundles of all checks and collectors. They are looked up at each use. */
@Component(
        reference = {
            @Reference(
                    name = "checks",
                    service = Check.class,
                    cardinality = ReferenceCardinality.MULTIPLE,
                    policy = ReferencePolicy.DYNAMIC),
            @Reference(
                    name = "collectors",
                    service = Collector.class,
                    cardinality = ReferenceCardinality.MULTIPLE,
                    policy = ReferencePolicy.DYNAMIC)
        })
public final class HealthRunner implements Health {
    private static final Set<String> OWN_SETTINGS = Set.of("only", "skip", "threshold", "accept");

    /** How many checks run side by side. More would only add to the memory in use, and eat into their deadlines. */
    private static final int AT_ONCE = 4;

    private final Whiteboard<Check, RegisteredCheck.Declaration> whiteboard;
    private final CollectorRegistry collectors;
    private final Snapshots snapshots;

    @Activate
    public HealthRunner(BundleContext context, @Reference CollectorRegistry registry, @Reference Snapshots snapshots) {
        this(Whiteboard.of(context, Check.class, RegisteredCheck.Declaration::of), registry, snapshots);
    }

    /** Without a framework, over a list that may change. */
    public static HealthRunner of(List<? extends Check> checks, CollectorRegistry collectors, Snapshots snapshots) {
        return new HealthRunner(Whiteboard.of(checks, RegisteredCheck.Declaration::of), collectors, snapshots);
    }

    private HealthRunner(
            Whiteboard<Check, RegisteredCheck.Declaration> whiteboard,
            CollectorRegistry collectors,
            Snapshots snapshots) {
        this.whiteboard = whiteboard;
        this.collectors = collectors;
        this.snapshots = snapshots;
    }

    private List<RegisteredCheck> checks() {
        return inOrder(whiteboard.now());
    }

    private static List<RegisteredCheck> inOrder(Whiteboard.Members<Check, RegisteredCheck.Declaration> members) {
        return members.working().stream()
                .map(each -> new RegisteredCheck(each.plugin(), each.declared()))
                .sorted(Comparator.comparingInt(
                                (RegisteredCheck check) -> check.declared().priority())
                        .reversed()
                        .thenComparing(RegisteredCheck::id))
                .toList();
    }

    @Override
    public List<Setting> options() {
        return Stream.of(
                        collectors.options().stream(),
                        checks().stream().flatMap(check -> check.declared().options().stream()),
                        Stream.of(Deadline.OPTION))
                .flatMap(options -> options)
                .toList();
    }

    @Override
    public List<Threshold> thresholds() {
        return checks().stream()
                .flatMap(check -> check.declared().thresholds().stream())
                .toList();
    }

    @Override
    public Set<String> openAtOnce() {
        return ids(RegisteredCheck.Declaration::opensAtOnce);
    }

    @Override
    public Set<String> closeAtOnce() {
        return ids(RegisteredCheck.Declaration::closesAtOnce);
    }

    private Set<String> ids(Predicate<RegisteredCheck.Declaration> which) {
        return checks().stream()
                .filter(check -> which.test(check.declared()))
                .map(RegisteredCheck::id)
                .collect(Collectors.toSet());
    }

    private Set<String> needs(Predicate<String> ids) {
        return checks().stream()
                .filter(check -> ids.test(check.id()))
                .flatMap(check -> check.declared().traits().needs().stream())
                .collect(Collectors.toSet());
    }

    @Override
    public Map<String, CheckTraits> traits() {
        return checks().stream()
                .collect(Collectors.toMap(
                        RegisteredCheck::id, check -> check.declared().traits(), (first, second) -> first));
    }

    @Override
    public Report withHeldFindings(Report own, SweepResult sweep) {
        return HeldFindings.add(own, sweep);
    }

    @Override
    public Snapshot prepare(Settings settings, Needs also) {
        Snapshot asked = Snapshot.of(new FabricBuilder().build()).withSettings(settings);
        Stream.of("only", "skip").flatMap(name -> asked.settings(name).stream()).forEach(this::requireCheck);
        List<String> options = options().stream().map(Setting::name).toList();
        settings.values().forEach((name, values) -> {
            if (!values.isEmpty() && !OWN_SETTINGS.contains(name) && !options.contains(name)) {
                throw new InputException(
                        "--" + name + " needs a bundle that is not running; ibscope bundles lists those that are");
            }
        });
        Snapshot own = asked.withSettings(
                settings.withParsed("threshold", new Thresholds(settings.get("threshold"), thresholds()))
                        .withParsed("accept", new AcceptedFindings(settings.files("accept"), this::requireCheck)));
        for (RegisteredCheck check : checks()) {
            own = check.validate(own);
        }
        return own.plus(snapshots.prepare(needs(asked).and(also), settings));
    }

    private void requireCheck(String id) {
        List<String> ids = checks().stream().map(RegisteredCheck::id).sorted().toList();
        if (!ids.contains(id)) {
            throw new InputException("there is no check " + Text.quote(id) + "; there are " + String.join(", ", ids));
        }
    }

    @Override
    public Needs needs(Snapshot prepared) {
        Set<String> idle = new HashSet<>(needs(id -> !CheckOptions.includes(prepared, id)));
        idle.removeAll(needs(id -> CheckOptions.includes(prepared, id)));
        idle.remove(IsolatedCables.COLLECTOR);
        return Needs.allBut(idle);
    }

    @Override
    public Report judge(Snapshot collected) {
        Whiteboard.Members<Check, RegisteredCheck.Declaration> members = whiteboard.now();
        Snapshot snapshot = AcceptedFindings.of(collected)
                .flatMap(AcceptedFindings::expired)
                .map(collected::withNote)
                .orElse(collected)
                .withGaps(members.broken())
                .withGaps(askedForAndGone(collected, inOrder(members)));
        List<RegisteredCollector> readers =
                collectors.choose(Needs.everything()).collectors();
        List<RegisteredCheck.Result> results = runAll(inOrder(members), snapshot);
        List<Outcome> outcomes =
                NamedByUser.require(withEffects(results, inOrder(members)), inOrder(members), readers, snapshot);
        return new Report(
                snapshot.withGaps(results.stream()
                        .flatMap(result -> result.gaps().stream())
                        .toList()),
                ExplainedFindings.merge(outcomes, snapshot.fabric()));
    }

    /** Names in each finding the checks whose faults its own check causes, so that serve's stored findings know them too. */
    private static List<Outcome> withEffects(List<RegisteredCheck.Result> results, List<RegisteredCheck> checks) {
        List<Outcome> outcomes = new ArrayList<>();
        for (int i = 0; i < checks.size(); i++) {
            RegisteredCheck.Declaration cause = checks.get(i).declared();
            Outcome outcome = results.get(i).outcome();
            Set<String> effects = checks.stream()
                    .map(RegisteredCheck::declared)
                    .filter(other -> other.priority() < cause.priority()
                            && cause.traits().causes().contains(other.traits().harm()))
                    .map(RegisteredCheck.Declaration::id)
                    .collect(Collectors.toUnmodifiableSet());
            outcomes.add(outcome.withFindings(
                    outcome.findings().stream()
                            .map(finding -> finding.explaining(effects))
                            .toList(),
                    List.of()));
        }
        return outcomes;
    }

    private static List<RegisteredCheck.Result> runAll(List<RegisteredCheck> checks, Snapshot snapshot) {
        List<RegisteredCheck.Result> results = new ArrayList<>();
        Deque<Supplier<RegisteredCheck.Result>> running = new ArrayDeque<>();
        for (RegisteredCheck check : checks) {
            if (running.size() == AT_ONCE) {
                results.add(running.remove().get());
            }
            running.add(check.begin(snapshot));
        }
        running.forEach(result -> results.add(result.get()));
        return results;
    }

    /** In serve, a bundle may stop after the user has asked for what it does. */
    private List<Gap> askedForAndGone(Snapshot snapshot, List<RegisteredCheck> checks) {
        List<String> given = snapshot.settings().values().keySet().stream()
                .filter(name ->
                        !OWN_SETTINGS.contains(name) && !snapshot.settings(name).isEmpty())
                .sorted()
                .toList();
        Set<String> declared = given.isEmpty()
                ? Set.of()
                : options().stream().map(Setting::name).collect(Collectors.toSet());
        return Stream.concat(
                        given.stream().filter(name -> !declared.contains(name)).map(name -> "--" + name),
                        snapshot.settings("only").stream()
                                .filter(id -> checks.stream()
                                        .noneMatch(check -> check.id().equals(id)))
                                .map(id -> "the check " + id))
                .map(what -> new Gap(
                        List.of(),
                        what + " was asked for, and its bundle is not running",
                        "ibscope bundles shows which one has stopped."))
                .toList();
    }
}
