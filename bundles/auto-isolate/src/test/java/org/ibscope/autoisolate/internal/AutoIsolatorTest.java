package org.ibscope.autoisolate.internal;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.AdaptiveRouting.State;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.CheckTraits;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.site.IsolatedCables;
import org.ibscope.fabric.site.UnseenCables.Cable;
import org.ibscope.fabric.watch.Event;
import org.ibscope.fabric.watch.OpenFinding;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.SessionOptions;
import org.ibscope.repair.Repairs;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AutoIsolatorTest {
    private static final Limits LIMITS = new Limits(4, 2, Duration.ofSeconds(1));
    private static final Repairs.Caller CALLER =
            new Repairs.Caller(SessionOptions.DEFAULT, NodeNames.NONE, AutoIsolator.USER, note -> {});
    private static final int CABLES = 24, OF_HOST = 30, OF_ANNA = 1, UNSAFE = 2;
    private static final Guid LEAF = new Guid(0x1000), SPINE = new Guid(0x2000), HOST = new Guid(0x30);
    private static final Map<String, CheckTraits> CHECKS = Map.of(
            "flaps", traits(Finds.Harm.FLAPPING, Set.of()),
            "bits", traits(Finds.Harm.ERRORS, Set.of(Finds.Harm.ERRORS)),
            "counts", traits(Finds.Harm.ERRORS, Set.of()),
            "slow", traits(Finds.Harm.SLOW_LINK, Set.of()));

    @TempDir
    Path folder;

    private final Fabric fabric = fabric();
    private final Random random = new Random(29);
    private final FakeRepairs repairs = new FakeRepairs();
    private final List<Event> events = new ArrayList<>();
    /** The check that finds each leaf port at fault. */
    private final Map<Integer, String> faults = new TreeMap<>();

    private Instant now = Instant.parse("2026-12-26T00:00:00Z");
    private boolean isComplete = true;

    private static final class Killed extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    /** It outlives the isolator, as the record and the fabric do, and holds each write against the limits. */
    private final class FakeRepairs implements Repairs {
        final Map<Integer, Cable> records = new TreeMap<>();
        final Map<Integer, String> newSerials = new HashMap<>();
        final Map<String, Integer> tries = new HashMap<>();
        final List<Instant> writes = new ArrayList<>();
        boolean isRough;
        int restored;

        void put(int port, String user, State state) {
            records.put(
                    port,
                    new Cable(
                            List.of(
                                    new Event.Place(new PortId(LEAF, port), "leaf"),
                                    new Event.Place(new PortId(SPINE, port), "spine")),
                            user,
                            state,
                            now));
        }

        private void mayDie() {
            if (isRough && random.nextInt(8) == 0) {
                throw new Killed();
            }
        }

        @Override
        public List<Cable> recorded(Path subnet) {
            return List.copyOf(records.values());
        }

        @Override
        public Result isolate(Caller caller, PortId port, String reason, Runnable beforeWrite) {
            assertThat(isComplete).isTrue();
            assertThat(port.port()).isNotIn(OF_HOST, OF_ANNA);
            assertThat(faults.get(port.port())).isIn("flaps", "bits");
            if (port.port() == UNSAFE) {
                return new Result(Result.Kind.REFUSED, "it would cut off leaf.");
            }
            if (!caller.options().writes()) {
                return new Result(Result.Kind.DONE, "");
            }
            beforeWrite.run();
            mayDie();
            put(port.port(), caller.user(), State.ISOLATED);
            writes.add(now);
            assertThat(writes.stream().filter(time -> !time.isBefore(now.minusSeconds(3600))))
                    .hasSizeLessThanOrEqualTo(LIMITS.perHour());
            assertThat(records.values().stream().filter(each -> each.user().equals(caller.user())))
                    .hasSizeLessThanOrEqualTo(LIMITS.most());
            mayDie();
            return new Result(Result.Kind.DONE, "");
        }

        @Override
        public Optional<String> replacement(Caller caller, Fabric scanned, PortId port) {
            if ("unreadable".equals(newSerials.get(port.port()))) {
                throw new IbException("no answer");
            }
            return Optional.ofNullable(newSerials.get(port.port()));
        }

        @Override
        public Result restore(Caller caller, PortId port, Duration soak, Runnable beforeWrite) {
            assertThat(isComplete).isTrue();
            assertThat(port.port()).isNotEqualTo(OF_ANNA);
            String serial = requireNonNull(newSerials.get(port.port()));
            beforeWrite.run();
            assertThat(tries.merge(serial, 1, Integer::sum)).isLessThanOrEqualTo(AutoIsolator.MOST_TRIES);
            mayDie();
            if (serial.startsWith("dead")) {
                return new Result(Result.Kind.STILL_BAD, "the link did not come up");
            }
            records.remove(port.port());
            newSerials.remove(port.port());
            faults.remove(port.port());
            restored++;
            mayDie();
            return new Result(Result.Kind.DONE, "");
        }
    }

    private static CheckTraits traits(Finds.Harm harm, Set<Finds.Harm> causes) {
        return new CheckTraits(Set.of(Finds.Kind.CABLE), harm, causes, false, Set.of(), false);
    }

    private static Fabric fabric() {
        FabricBuilder builder = new FabricBuilder();
        builder.node(LEAF, NodeType.SWITCH, 36).description("leaf");
        builder.node(SPINE, NodeType.SWITCH, 36).description("spine");
        builder.node(HOST, NodeType.CA, 1).description("gpu1 mlx5_0");
        IntStream.rangeClosed(1, CABLES)
                .forEach(port -> builder.connect(new PortId(LEAF, port), new PortId(SPINE, port)));
        builder.connect(new PortId(LEAF, OF_HOST), new PortId(HOST, 1));
        return builder.build();
    }

    private AutoIsolator start(boolean isDryRun) {
        return new AutoIsolator(repairs, folder, LIMITS, isDryRun, () -> now, events::add);
    }

    private OpenFinding open(String check, Integer... ports) {
        Finding finding = new Finding(
                Severity.ERROR,
                check,
                "",
                Stream.of(ports).map(port -> new PortId(LEAF, port)).toList());
        return new OpenFinding(1, check, finding, finding, now, now, false);
    }

    private void sweep(AutoIsolator isolator, boolean writes) {
        Instant before = now;
        now = now.plusSeconds(1 + random.nextInt(120));
        List<OpenFinding> open = faults.entrySet().stream()
                .map(each -> open(each.getValue(), each.getKey()))
                .toList();
        IsolatedCables out = new IsolatedCables(repairs.records.values().stream()
                .map(each -> new IsolatedCables.Cable(each.port(), null, ""))
                .toList());
        isolator.step(
                new AutoIsolator.Reading(
                        fabric,
                        isComplete ? Optional.empty() : Optional.of("no answer"),
                        BadCable.in(open, fabric, CHECKS, before),
                        out),
                writes
                        ? new Repairs.Caller(
                                SessionOptions.DEFAULT.withWrites(), CALLER.names(), CALLER.user(), CALLER.note())
                        : CALLER);
    }

    @Test
    void stormsKillsAndRestartsNeverBreakALimit() {
        repairs.isRough = true;
        repairs.put(OF_ANNA, "anna", Repairs.State.ISOLATED);
        repairs.newSerials.put(OF_ANNA, "new");
        List<String> checks = CHECKS.keySet().stream().sorted().toList();
        AutoIsolator isolator = start(false);
        int kills = 0;
        for (int sweep = 0; sweep < 10_000; sweep++) {
            int luck = random.nextInt(300);
            if (luck == 0) {
                IntStream.rangeClosed(1, CABLES).forEach(port -> faults.put(port, "flaps"));
                faults.put(OF_HOST, "flaps");
            } else if (luck < 3) {
                faults.clear();
            } else if (luck < 20) {
                faults.put(1 + random.nextInt(CABLES), checks.get(random.nextInt(checks.size())));
            } else if (luck < 50) {
                isolator = start(false);
            } else if (luck < 80) {
                int port = 2 + random.nextInt(CABLES);
                if (repairs.records.containsKey(port)) {
                    repairs.newSerials.put(port, (random.nextInt(4) == 0 ? "dead" : "new") + sweep);
                }
            }
            isComplete = random.nextInt(5) > 0;
            try {
                sweep(isolator, true);
            } catch (Killed e) {
                kills++;
                isolator = start(false);
            }
        }
        assertThat(List.of(kills, repairs.restored, repairs.writes.size())).allMatch(count -> count > 30);
        assertThat(repairs.tries).containsValue(AutoIsolator.MOST_TRIES);
        assertThat(events.stream().map(Event::message).collect(Collectors.joining()))
                .contains(
                        "--auto-isolate-max",
                        "--auto-isolate-rate",
                        "incomplete",
                        "would cut off",
                        "was tried 3 times");
    }

    @Test
    void aDryRunTellsOfEachCableOnceAndSavesNothing() {
        IntStream.range(3, 9).forEach(port -> faults.put(port, "bits"));
        AutoIsolator isolator = start(true);
        IntStream.range(0, 20).forEach(unused -> sweep(isolator, false));
        assertThat(events)
                .extracting(Event::type)
                .containsExactly("auto-isolated", "auto-isolated", "auto-isolate-held");
        assertThat(events).allMatch(event -> event.message().startsWith("Dry run: "));
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aFindingOfAWholeSwitchOrOneThatIsGoneBlamesNoCable() {
        assertThat(BadCable.in(List.of(open("flaps", 3, 4, 5)), fabric, CHECKS, Instant.MIN))
                .isEmpty();
        assertThat(BadCable.in(List.of(open("flaps", 3)), fabric, CHECKS, now)).isEmpty();
        assertThat(BadCable.in(List.of(open("flaps", 3)), fabric, CHECKS, Instant.MIN))
                .hasSize(1);
    }

    @Test
    void aRefusedIsolationDoesNotDelayARestore() {
        faults.put(UNSAFE, "flaps");
        AutoIsolator isolator = start(false);
        sweep(isolator, true);
        Instant refused = now;
        repairs.put(UNSAFE, AutoIsolator.USER, Repairs.State.ISOLATED);
        repairs.newSerials.put(UNSAFE, "new");
        for (int i = 0; i < 4; i++) {
            now = refused;
            sweep(isolator, true);
        }
        assertThat(repairs.restored).isOne();
    }

    @Test
    void aRestoreThatMustWaitSaysWhyOnce() {
        Map.of(3, "unreadable", 4, "new").forEach((port, serial) -> {
            repairs.put(port, AutoIsolator.USER, Repairs.State.ISOLATED);
            repairs.newSerials.put(port, serial);
        });
        AutoIsolator isolator = start(false);
        isComplete = false;
        IntStream.range(0, 12).forEach(unused -> sweep(isolator, true));
        assertThat(events)
                .extracting(Event::message)
                .containsExactly(
                        "Not restoring leaf port 3 <-> spine port 3: its serial number cannot be read: no answer",
                        "Not restoring leaf port 4 <-> spine port 4: the reading is incomplete (no answer).");
        isComplete = true;
        sweep(isolator, true);
        assertThat(repairs.restored).isOne();
    }

    @Test
    void aDamagedFileFreesNoLimit() throws IOException {
        Files.writeString(folder.resolve("auto-isolate.json"), "{\"version\":1,\"isol");
        assertThatThrownBy(() -> start(false))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("auto-isolate.json");
    }
}
