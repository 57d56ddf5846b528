package org.ibscope.sim.internal;

import java.util.function.Supplier;
import org.ibscope.fabric.check.Collector;
import org.ibscope.mad.MadSession;

/** For collectors under test, whose notes nobody reads. */
public record QuietContext(MadSession session) implements Collector.Context {
    @Override
    public void note(String message) {}

    @Override
    public void progress(Supplier<String> status) {}
}
