package org.ibscope.pma;

import java.time.Duration;
import java.util.List;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Member;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.pm.CounterGroup;
import org.ibscope.mad.pm.PortSamplesControl;
import org.ibscope.mad.pm.PortSamplesResult;
import org.osgi.annotation.versioning.ProviderType;

/** One node's performance agent, asked one question at a time. Failures are IbExceptions. */
@ProviderType
public interface PmAgent {
    /** What it said of itself when this handle was made. */
    Data<ClassPortInfo> info();

    /** Reads a group of a port's counters. {@code PortCounters.ALL_PORTS} is refused unless the agent supports it. */
    <T> Data<T> read(CounterGroup<T> group, int port);

    /** Clears counters as {@link Performance#reset} does. It refuses what {@link #read} refuses, before it clears any. */
    <T> void reset(CounterGroup<T> group, List<Integer> ports, long mask);

    /** Whether the agent keeps a field of the two main groups. It gives zeros or noise for one that it does not. */
    boolean keeps(Member<?> field);

    /** The layout that a port's PortExtendedSpeedsCounters has now, which depends on its FEC mode. */
    CounterGroup<?> extendedSpeeds(int port);

    Data<PortSamplesControl> samplesControl(int port);

    Data<PortSamplesResult> samplesResult();

    /**
     * Programs a sample, waits for it and reads it. That is a write, so the session must allow those.
     *
     * @param counters some of {@link PortSamplesControl#QUANTITIES}
     */
    Sample sample(int port, List<Counter> counters, Duration duration);
}
