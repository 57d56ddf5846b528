package org.ibscope.command.internal;

import java.util.concurrent.TimeUnit;
import org.osgi.framework.ServiceEvent;
import org.osgi.framework.ServiceListener;
import org.osgi.framework.ServiceReference;

/** Stops a running command when its service goes, so that it does not run on against a bundle that is no longer there. */
final class ServiceRemovalGuard implements ServiceListener {
    /** How long the bundle's stop is held up, for a command that has writes to undo. */
    private static final long GRACE_MILLIS = 3000;

    private final ServiceReference<?> service;
    private final Thread runner = Thread.currentThread();
    private boolean running = true;
    private boolean happened;

    ServiceRemovalGuard(ServiceReference<?> service) {
        this.service = service;
    }

    @Override
    public synchronized void serviceChanged(ServiceEvent event) {
        if (!running
                || event.getType() != ServiceEvent.UNREGISTERING
                || !event.getServiceReference().equals(service)
                || runner.equals(Thread.currentThread())) {
            return;
        }
        happened = true;
        runner.interrupt();
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(GRACE_MILLIS);
        try {
            while (running && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Called by the runner when the command has ended. Returns whether its service went. */
    synchronized boolean end() {
        running = false;
        notifyAll();
        if (happened) {
            Thread.interrupted();
        }
        return happened;
    }
}
