package org.ibscope.launcher;

import java.util.List;
import java.util.Set;

/** The process of one command. */
final class CommandProcess extends Shutdown {

    private final Container container;
    private final Thread runner = Thread.currentThread();
    private boolean stopping;

    /** Whether the runner may be interrupted. Felix must not be, while it starts. */
    private boolean started;

    CommandProcess(Container container) {
        this.container = container;
    }

    int execute(StartPlan plan, Container.Lifetime lifetime, List<String> words) throws LaunchException {
        register();
        int status = ExitStatus.CANNOT_RUN;
        try {
            container.start(plan, lifetime);
            status = begin() ? container.entry().run(words) : ExitStatus.INTERRUPTED;
            return status;
        } finally {
            ended(status);
        }
    }

    private synchronized boolean begin() {
        started = !stopping;
        return started;
    }

    @Override
    synchronized void stopCommand() {
        stopping = true;
        if (started) {
            runner.interrupt();
        }
    }

    @Override
    boolean waitsForInput() {
        StackTraceElement[] stack = runner.getStackTrace();
        return stack.length > 0
                && stack[0].isNativeMethod()
                && Set.of("read0", "readBytes", "open0").contains(stack[0].getMethodName());
    }

    @Override
    void cleanUp() {
        // Stopping the bundles would wait once more for a command that has not ended.
        if (hasEnded()) {
            container.stop();
        } else {
            container.abandon();
        }
    }
}
