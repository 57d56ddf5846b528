package org.ibscope.nodecheck.internal;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.ibscope.fabric.hardware.LinkErrors;
import org.ibscope.mad.Gid;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.transport.DriverFacts;
import org.ibscope.mad.transport.LocalDevice;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.mad.transport.PcieState;
import picocli.CommandLine;

/** A host that a test changes between runs. Each run goes through the state file, with a clock that the test moves. */
final class MadeUpHost {
    /** A device with one port, which is a healthy one of NDR until it is changed. */
    static final class Adapter {
        String name;
        long guid;
        long card;
        String layer = "InfiniBand";
        int state = PortInfo.ACTIVE, physical = PortInfo.LINK_UP;
        String rate = "4xNDR";
        List<Integer> pKeys = List.of(0xffff);
        final Map<Counter, Long> errors = new EnumMap<>(Counter.class);
        final Map<String, Long> transportErrors = new HashMap<>();
        boolean isVirtual, isInFabric = true, isReadable = true, holdsModule;
        String parent;
        PcieState pcie;
        Consumer<PortReading> more = reading -> {};

        Adapter(String name, long guid) {
            this.name = name;
            this.guid = guid;
            card = guid;
            LinkErrors.COUNTERS.forEach(counter -> errors.put(counter, 0L));
        }

        Adapter down() {
            state = PortInfo.DOWN;
            physical = PortInfo.POLLING;
            return this;
        }

        Adapter virtualOf(String physicalDevice) {
            isVirtual = true;
            parent = physicalDevice;
            errors.clear();
            return this;
        }

        void count(Counter counter, long more) {
            errors.merge(counter, more, Long::sum);
        }

        LocalPort port() {
            return new LocalPort(
                    name,
                    1,
                    layer,
                    state,
                    physical,
                    0,
                    false,
                    new Lid(2),
                    0,
                    new Lid(1),
                    0,
                    0,
                    new Gid(0, new Guid(guid)),
                    pKeys,
                    rate == null ? null : LinkRate.parse(rate));
        }

        LocalDevice device() {
            return new LocalDevice(
                    name, NodeType.CA, "MT4129", "", "", new Guid(guid), new Guid(card), List.of(port()));
        }
    }

    final List<Adapter> adapters = new ArrayList<>();
    final Path file;
    Instant now = Instant.parse("2026-01-01T00:00:00Z");
    String boot = "first";
    List<String> named = List.of();
    boolean forget;
    Verdict verdict;
    private long lastGuid;

    MadeUpHost(Path folder, int count, long firstGuid) {
        file = folder.resolve("node-check.json");
        lastGuid = firstGuid - 1;
        IntStream.range(0, count).forEach(any -> add());
    }

    MadeUpHost(Path folder, int count) {
        this(folder, count, 0x100);
    }

    Adapter add() {
        adapters.add(new Adapter("mlx5_" + adapters.size(), ++lastGuid));
        return get(adapters.size() - 1);
    }

    Adapter get(int index) {
        return adapters.get(index);
    }

    /** Runs five minutes after the last run. */
    String run(String... options) {
        return runAfter(Duration.ofMinutes(5), options);
    }

    String runAfter(Duration pause, String... options) {
        now = now.plus(pause);
        Expectations expected =
                CommandLine.populateCommand(new ExpectationOptions(), options).parse(List.of());
        verdict = new Verdict(HostJudge.IDS, Set.of());
        List<Adapter> readable =
                adapters.stream().filter(each -> each.isReadable).toList();
        Host host = Host.of(
                named,
                adapters.stream().map(each -> each.name).toList(),
                readable.stream().map(Adapter::device).toList(),
                readable.stream()
                        .filter(each -> each.isInFabric && each.guid != 0)
                        .map(Adapter::port)
                        .filter(LocalPort::isInfiniBand)
                        .toList(),
                port -> {
                    Adapter of = adapter(port);
                    return new DriverFacts(of.errors, of.transportErrors, of.isVirtual, of.parent, of.pcie);
                });
        StateFile state = new StateFile(file, file, verdict::note);
        HostMemory memory = state.memoryOf(host, forget);
        forget = false;
        memory.update(host, boot, now);
        List<PortReading> readings = new ArrayList<>();
        for (HostPort port : host.ports()) {
            PortReading reading = new PortReading(port, now);
            reading.holdsModule = adapter(port.local()).holdsModule;
            adapter(port.local()).more.accept(reading);
            readings.add(reading);
        }
        String summary = HostJudge.judge(host, readings, memory, expected, verdict);
        state.save(now);
        return verdict.line(summary);
    }

    private Adapter adapter(LocalPort port) {
        return adapters.stream()
                .filter(each -> each.name.equals(port.device()))
                .findAny()
                .orElseThrow();
    }
}
