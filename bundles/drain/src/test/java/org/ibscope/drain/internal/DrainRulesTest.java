package org.ibscope.drain.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.ibscope.drain.Drainer;
import org.ibscope.fabric.check.Severity;
import org.ibscope.util.IbException;
import org.junit.jupiter.api.Test;

/** Thousands of sweeps against a scheduler that refuses each call which breaks a rule. */
class DrainRulesTest implements Drainer, DrainRecord {
    private static final int HOSTS = 60, MOST = 6;
    private static final Duration QUIET = Duration.ofMinutes(2);
    private static final List<String> SUBNETS = List.of("compute", "storage");

    /** SIGKILL: nothing after it runs. */
    private static final class Killed extends Error {
        private static final long serialVersionUID = 1;
    }

    private final Random random = new Random(29);
    private final Map<String, State> scheduler = new TreeMap<>();
    private final DrainRecord disk = new DrainRecord.InMemory();
    private final Map<String, Integer> seen = new HashMap<>();

    /** By subnet and host. */
    private final Map<List<String>, HostVerdict.Kind> truth = new HashMap<>();

    /** The subnet whose fault each host was drained for. */
    private final Map<String, Set<String>> ours = new HashMap<>();

    private final Map<String, Instant> lastNotOk = new HashMap<>(), lastOk = new HashMap<>();
    private final Set<String> untold = new HashSet<>();
    private Map<String, HostVerdict> verdicts = Map.of();
    private Instant now = Instant.EPOCH, started = now;
    private boolean isRough = true;

    DrainRulesTest() {
        IntStream.range(0, HOSTS).forEach(n -> scheduler.put("GPU" + n + ".site", State.IN_SERVICE));
    }

    private void mishap() {
        int die = isRough ? random.nextInt(300) : 9;
        if (die == 0) {
            count("kill");
            throw new Killed();
        } else if (die == 1) {
            throw new IbException("no answer");
        }
    }

    private void count(String what) {
        seen.merge(what, 1, Integer::sum);
    }

    @Override
    public String name() {
        return "model";
    }

    @Override
    public Map<String, State> hosts(Map<String, String> options) {
        mishap();
        return Map.copyOf(scheduler);
    }

    @Override
    public boolean drain(String host, String reason, Map<String, String> options) {
        mishap();
        HostVerdict verdict = Objects.requireNonNull(verdicts.get(HostVerdict.key(host)));
        assertThat(verdict.kind()).isEqualTo(HostVerdict.Kind.FAULT);
        assertThat(scheduler.put(host, State.OURS)).isEqualTo(State.IN_SERVICE);
        assertThat(Collections.frequency(scheduler.values(), State.OURS)).isLessThanOrEqualTo(MOST);
        ours.put(host, verdict.subnets());
        untold.add(host);
        mishap();
        return true;
    }

    @Override
    public boolean release(String host, Map<String, String> options) {
        mishap();
        assertThat(scheduler.put(host, State.IN_SERVICE)).isEqualTo(State.OURS);
        assertThat(untold).doesNotContain(host);
        assertThat(lastOk).containsEntry(host, now);
        assertThat(Objects.requireNonNull(verdicts.get(HostVerdict.key(host))).subnets())
                .containsAll(Objects.requireNonNull(ours.remove(host), "not drained by this service"));
        assertThat(now.minus(QUIET)).isAfterOrEqualTo(started).isAfter(lastNotOk.get(host));
        mishap();
        return true;
    }

    @Override
    public Map<String, Entry> read() {
        return disk.read();
    }

    @Override
    public void write(Map<String, Entry> hosts) {
        mishap();
        disk.write(hosts);
        mishap();
    }

    private DrainRules start(Drainer drainer) {
        started = now;
        return new DrainRules(
                drainer, this, new DrainRules.Limits(10, QUIET, Map.of()), (type, alert, message, ports) -> {
                    count(type);
                    if (type.startsWith("host-")) {
                        assertThat(alert).isEqualTo(Severity.WARNING);
                    }
                    untold.removeIf(host -> message.startsWith("Drained " + host + " "));
                });
    }

    private void sweep(DrainRules rules, List<String> swept) {
        now = now.plusSeconds(10);
        verdicts = new HashMap<>();
        for (String host : scheduler.keySet()) {
            for (String subnet : swept) {
                String key = HostVerdict.key(host);
                HostVerdict.Kind kind = truth.getOrDefault(List.of(subnet, host), HostVerdict.Kind.OK);
                verdicts.merge(key, new HostVerdict(key, kind, "slow", List.of(), Set.of(subnet)), HostVerdict::and);
            }
            HostVerdict.Kind kind =
                    Objects.requireNonNull(verdicts.get(HostVerdict.key(host))).kind();
            if (kind == HostVerdict.Kind.OK) {
                lastOk.put(host, now);
            } else if (kind == HostVerdict.Kind.FAULT
                    || lastOk.getOrDefault(host, Instant.MIN).isBefore(now.minusSeconds(60))) {
                lastNotOk.put(host, now);
            }
        }
        rules.step(new DrainRules.Reading(verdicts, now, now));
    }

    private void disturb() {
        List<String> hosts = List.copyOf(scheduler.keySet());
        String host = hosts.get(random.nextInt(HOSTS)), subnet = SUBNETS.get(random.nextInt(2));
        int die = random.nextInt(200);
        if (die < 30) {
            truth.put(List.of(subnet, host), die < 20 ? HostVerdict.Kind.FAULT : HostVerdict.Kind.UNKNOWN);
        } else if (die < 32) {
            // A dead leaf, or our own blindness.
            hosts.subList(0, 10 + random.nextInt(HOSTS - 9))
                    .forEach(each -> truth.put(
                            List.of(subnet, each), die == 30 ? HostVerdict.Kind.FAULT : HostVerdict.Kind.UNKNOWN));
        } else if (die < 39) {
            truth.clear();
        } else if (die < 80 && !host.equals("GPU7.site")) {
            // A person's reason, also in place of ours, and a person's resume.
            scheduler.put(host, die < 48 ? State.OTHERS : State.IN_SERVICE);
            ours.remove(host);
            untold.remove(host);
        }
    }

    @Test
    void stormsKillsAndRestartsBreakNoLimit() {
        // By a service that watches another subnet.
        scheduler.put("GPU7.site", State.OURS);
        DrainRules rules = start(this);
        int partial = 0;
        for (int i = 0; i < 8000; i++) {
            disturb();
            try {
                sweep(rules, partial-- > 0 ? SUBNETS.subList(0, 1) : SUBNETS);
            } catch (Killed e) {
                rules = start(this);
                partial = random.nextInt(30);
            }
        }
        isRough = false;
        truth.clear();
        for (int i = 0; i < 15; i++) {
            sweep(rules, SUBNETS);
        }
        assertThat(ours).as("left drained").isEmpty();
        assertThat(scheduler).containsEntry("GPU7.site", State.OURS);
        for (String what :
                List.of("kill", "host-drained", "host-released", "drain-limit", "drain-failed", "drain-skipped")) {
            assertThat(seen.get(what)).as(what).isGreaterThan(15);
        }
    }

    @Test
    void aDryRunTellsOnceAndChangesNothing() {
        isRough = false;
        DrainRules rules = start(new DryRunDrainer(this));
        scheduler.keySet().forEach(host -> truth.put(List.of("storage", host), HostVerdict.Kind.FAULT));
        for (int i = 0; i < 20; i++) {
            if (i == 3) {
                assertThat(seen).isEqualTo(Map.of("host-drained", MOST, "drain-limit", 1));
                assertThat(rules.waiting()).isEqualTo(HOSTS - MOST);
                truth.clear();
            }
            sweep(rules, SUBNETS);
            assertThat(scheduler.values()).containsOnly(State.IN_SERVICE);
        }
        assertThat(seen).containsEntry("host-released", MOST).containsEntry("drain-limit-cleared", 1);
    }
}
