package org.ibscope.pma.internal;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import org.ibscope.mad.Address;
import org.ibscope.mad.LinkSettings;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.Request;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Member;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.pm.CounterGroup;
import org.ibscope.mad.pm.PmCapability;
import org.ibscope.mad.pm.PortCounters;
import org.ibscope.mad.pm.PortCountersExtended;
import org.ibscope.mad.pm.PortSamplesControl;
import org.ibscope.mad.pm.PortSamplesResult;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.smp.PortInfoExtended;
import org.ibscope.pma.Performance;
import org.ibscope.pma.PmAgent;
import org.ibscope.pma.PmPort;
import org.ibscope.pma.Sample;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

final class Agent implements PmAgent {
    /** How long after its time a sample may still be running, on a device whose clock is slower than we take it to be. */
    private static final int LATE_FACTOR = 4, LATE_MILLIS = 2000, POLL_MILLIS = 20;

    private final Performance client;
    private final MadSession session;
    private final Address address;
    private final Data<ClassPortInfo> info;

    Agent(Performance client, MadSession session, Address address) {
        this.client = client;
        this.session = session;
        this.address = address;
        info = session.get(address, ClassPortInfo.LAYOUT, 0);
    }

    @Override
    public Data<ClassPortInfo> info() {
        return info;
    }

    @Override
    public <T> Data<T> read(CounterGroup<T> group, int port) {
        requireSelectable(port);
        try {
            return session.call(group.read(address, port)).data();
        } catch (MadException e) {
            throw new MadException(e.kind(), e.status(), "port " + port + ": " + e.getMessage());
        }
    }

    @Override
    public <T> void reset(CounterGroup<T> group, List<Integer> ports, long mask) {
        ports.forEach(this::requireSelectable);
        List<String> failures = new ArrayList<>();
        Map<PmPort, Long> masks = new LinkedHashMap<>();
        ports.forEach(port -> masks.put(new PmPort(address, port), mask));
        client.reset(
                session,
                group,
                masks,
                (port, failure) -> failures.add("port " + port.number() + ": " + failure.getMessage()));
        if (!failures.isEmpty()) {
            throw new IbException("Could not reset " + String.join("; ", failures));
        }
    }

    private void requireSelectable(int port) {
        if (port == PortCounters.ALL_PORTS && !PmCapability.ALL_PORT_SELECT.in(info)) {
            throw new IbException(
                    address + " cannot take all its ports at once (no AllPortSelect); ask for them one by one");
        }
    }

    @Override
    public boolean keeps(Member<?> field) {
        for (Counter counter : Counter.values()) {
            if (counter.narrow().equals(field) || counter.wide().equals(field)) {
                return counter.isKeptBy(info) && (counter.narrow().equals(field) || counter.isWideIn(info));
            }
        }
        if (field.equals(PortCountersExtended.COUNTER_SELECT2)) {
            return PmCapability.EXTENDED_ERRORS.in(info);
        }
        return PortCountersExtended.CASTS.stream().noneMatch(field::equals) || PmCapability.EXTENDED_CASTS.in(info);
    }

    @Override
    public CounterGroup<?> extendedSpeeds(int port) {
        requireSelectable(port);
        boolean rsFec = PmCapability.RS_FEC.in(info)
                && PortInfo.hasCapability2(capabilities(port), PortInfo.HAS_PORT_INFO_EXTENDED)
                && PortInfoExtended.usesRsFec(session.get(address, PortInfoExtended.LAYOUT, port));
        return rsFec ? CounterGroup.RS_FEC : CounterGroup.EXTENDED_SPEEDS;
    }

    /** Port 0 is a switch's management port, and on an adapter the port that was addressed. */
    private Data<PortInfo> capabilities(int port) {
        boolean isSwitch = session.get(address, NodeInfo.LAYOUT, 0).get(NodeInfo.NODE_TYPE) == NodeType.SWITCH.code();
        return session.get(address, PortInfo.LAYOUT, isSwitch ? 0 : port);
    }

    @Override
    public Data<PortSamplesControl> samplesControl(int port) {
        return session.call(Request.get(
                        address,
                        PortSamplesControl.LAYOUT
                                .builder()
                                .set(PortSamplesControl.PORT_SELECT, port)
                                .build(),
                        0))
                .data();
    }

    @Override
    public Data<PortSamplesResult> samplesResult() {
        return session.get(address, PortSamplesResult.LAYOUT, 0);
    }

    @Override
    public Sample sample(int port, List<Counter> counters, Duration duration) {
        Data<PortSamplesControl> before = samplesControl(port);
        if (counters.size() > PortSamplesControl.counterCount(before)) {
            throw new InputException(
                    address + " samples at most " + Text.count(PortSamplesControl.counterCount(before), "counter")
                            + " at once; choose with --counters");
        }
        if (before.get(PortSamplesControl.STATUS) != PortSamplesControl.DONE) {
            throw new IbException(address + " is running another sample; try again when it has ended");
        }
        double tick = PortSamplesControl.tickNanos(before, speed(port));
        long ticks = Math.max(1, Math.round(duration.toNanos() / tick));
        if (ticks > PortSamplesControl.INTERVAL.max()) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "%s port %d samples for at most %.3f s",
                    address,
                    port,
                    PortSamplesControl.INTERVAL.max() * tick / 1e9));
        }
        // Never the last sample's tag, or its result could pass for ours.
        long tag = (before.get(PortSamplesControl.TAG) + new SplittableRandom().nextInt(1, 0x10000))
                & PortSamplesControl.TAG.max();
        Data.Builder<PortSamplesControl> control = PortSamplesControl.LAYOUT
                .builder()
                .set(PortSamplesControl.PORT_SELECT, port)
                .set(PortSamplesControl.INTERVAL, ticks)
                .set(PortSamplesControl.TAG, tag);
        for (int i = 0; i < counters.size(); i++) {
            if (!PortSamplesControl.QUANTITIES.contains(counters.get(i))) {
                throw new IllegalArgumentException(counters.get(i) + " cannot be sampled");
            }
            control.set(
                    PortSamplesControl.SELECTORS.get(i), PortSamplesControl.QUANTITIES.indexOf(counters.get(i)) + 1L);
        }
        session.write(Request.set(address, control.build(), 0), read -> read.get(PortSamplesControl.TAG) == tag);
        Data<PortSamplesResult> result = await(tag, duration);
        Map<Counter, Long> counts = new LinkedHashMap<>();
        for (int i = 0; i < counters.size(); i++) {
            counts.put(counters.get(i), result.get(PortSamplesResult.COUNTERS.get(i)));
        }
        return new Sample(
                Duration.ofNanos(Math.max(1, Math.round(ticks * tick))), counts, PortSamplesControl.counterMax(before));
    }

    private LinkSpeed speed(int port) {
        Data<PortInfo> own = session.get(address, PortInfo.LAYOUT, port);
        LinkSpeed speed =
                new LinkSettings(own, capabilities(port), null).active().speed();
        if (speed == null || own.get(PortInfo.STATE) == PortInfo.DOWN) {
            throw new IbException(
                    address + " port " + port + " has no link at a known speed, which a sample's clock depends on");
        }
        return speed;
    }

    private Data<PortSamplesResult> await(long tag, Duration duration) {
        long deadline = System.nanoTime()
                + duration.multipliedBy(LATE_FACTOR).plusMillis(LATE_MILLIS).toNanos();
        for (long pause = duration.toMillis(); System.nanoTime() - deadline < 0; pause = POLL_MILLIS) {
            try {
                Thread.sleep(pause);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IbException("Interrupted", e);
            }
            Data<PortSamplesResult> result = samplesResult();
            if (result.get(PortSamplesResult.STATUS) == PortSamplesControl.DONE) {
                if (result.get(PortSamplesResult.TAG) != tag) {
                    throw new IbException(address + " holds another program's sample, not ours; try again");
                }
                return result;
            }
        }
        throw new IbException("The sample on " + address + " did not end in time");
    }
}
