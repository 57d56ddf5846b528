package org.ibscope.health;

import java.util.function.Supplier;
import org.ibscope.command.Invocation;
import org.ibscope.fabric.check.Collector;
import org.ibscope.mad.MadSession;

/** A collector's context within a command. */
public record CommandContext(MadSession session, Invocation call) implements Collector.Context {
    @Override
    public void note(String message) {
        call.warn(message);
    }

    @Override
    public void progress(Supplier<String> status) {
        call.progress(status);
    }
}
