package org.ibscope.launcher;

/** Reports an unexpected failure in one line. The process carries on, since the failure may be one bundle's alone. */
final class FailureLog implements Thread.UncaughtExceptionHandler {
    @Override
    public void uncaughtException(Thread thread, Throwable failure) {
        report("the thread " + thread.getName() + " failed", failure);
    }

    static void report(String what, Throwable failure) {
        System.err.println(Printable.of("ibscope: " + what + ": " + failure)
                + (Container.isDebug() ? "" : " (IBSCOPE_LOG=debug shows where)"));
        if (Container.isDebug()) {
            failure.printStackTrace();
        }
    }
}
