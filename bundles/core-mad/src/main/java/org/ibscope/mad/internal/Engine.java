package org.ibscope.mad.internal;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Predicate;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadException.Kind;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.transport.Channel;
import org.ibscope.mad.transport.Listener;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.mad.transport.Packet;
import org.ibscope.util.IbException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One local port's dispatcher, with the lock around it and the thread that receives. That thread runs no handler. */
final class Engine {
    private static final Logger LOG = LoggerFactory.getLogger(Engine.class);

    /** Bounds how late a close or a new timer is noticed, since a receive cannot be interrupted. */
    private static final int RECEIVE_MILLIS = 20;
    /** How long a close waits for answers still on their way. */
    private static final int DRAIN_MILLIS = 1000;

    private final Channel channel;
    private final String name;
    private final Dispatcher dispatcher;
    private final Thread reader;
    private final Set<SessionState> callers = new HashSet<>();
    private final List<Server> servers = new CopyOnWriteArrayList<>();
    private final Object closing = new Object();
    private volatile @Nullable String closedBecause;
    private long drainUntil;
    private boolean channelClosed;

    private Engine(Channel channel, String name, EngineSettings settings) {
        this.channel = channel;
        this.name = name;
        dispatcher = new Dispatcher(channel, settings);
        reader = new Thread(this::read, "ibscope-mad " + name);
        reader.setDaemon(true);
    }

    static Engine start(Channel channel, String name, EngineSettings settings) {
        Engine engine = new Engine(channel, name, settings);
        engine.reader.start();
        return engine;
    }

    /** Not under the engine's lock: a driver may ask its firmware for each P_Key, and the reader must not wait for that. */
    LocalPort port() {
        synchronized (closing) {
            String reason = closedBecause;
            if (reason != null) {
                throw new MadException(Kind.CANCELLED, 0, reason);
            }
            return channel.port();
        }
    }

    /** False if the engine has closed, and a new one is needed. */
    synchronized boolean join(SessionState caller) {
        dispatcher.forgetPort();
        return closedBecause == null && callers.add(caller);
    }

    /** True if that was the last caller. */
    synchronized boolean leave(SessionState caller) {
        dispatcher.dismiss(caller, "The session on " + name + " was closed");
        return callers.remove(caller) && callers.isEmpty();
    }

    synchronized void submit(List<Exchange<?>> exchanges) {
        boolean wasIdle = dispatcher.isIdle();
        long now = now();
        for (Exchange<?> exchange : exchanges) {
            if (closedBecause != null || !callers.contains(exchange.caller)) {
                exchange.fail(Kind.CANCELLED, whyClosed());
            } else {
                dispatcher.submit(exchange, now);
                stopIfPortGone();
            }
        }
        if (wasIdle) {
            notifyAll();
        }
    }

    /** A descriptor stays dead after its adapter's reset, so the next session must open the port anew. */
    private void stopIfPortGone() {
        String cause = dispatcher.portGone();
        if (cause != null) {
            stop(name + " stopped working: " + cause);
        }
    }

    synchronized void requireOpen(SessionState caller) {
        if (closedBecause != null || !callers.contains(caller)) {
            throw new MadException(Kind.CANCELLED, 0, whyClosed());
        }
    }

    private String whyClosed() {
        return closedBecause != null ? closedBecause : "The session on " + name + " was closed";
    }

    synchronized Server listen(SessionState caller, MadClass madClass, Function<Channel, Listener> opening) {
        requireOpen(caller);
        Server server = new Server(madClass, opening.apply(channel));
        servers.add(server);
        return server;
    }

    void release(Server server) {
        server.close();
        servers.remove(server);
    }

    synchronized void cancel(SessionState caller, Predicate<Exchange<?>> which) {
        dispatcher.cancel(caller, which, "Cancelled");
    }

    /** Cancels everything, lets what is in flight land, joins the reader and closes the port. */
    void close(String reason) {
        stop(reason);
        servers.forEach(this::release);
        boolean interrupted = false;
        while (reader.isAlive()) {
            try {
                reader.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        synchronized (closing) {
            if (!channelClosed) {
                channelClosed = true;
                channel.close();
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void stop(String reason) {
        if (closedBecause == null) {
            closedBecause = reason;
            drainUntil = now() + DRAIN_MILLIS;
            callers.forEach(caller -> dispatcher.dismiss(caller, reason));
            notifyAll();
        }
    }

    private void read() {
        String reason = name + " stopped working";
        try {
            for (int wait = awaitWork(); wait >= 0; wait = awaitWork()) {
                Packet packet = channel.receive(wait);
                synchronized (this) {
                    long now = now();
                    if (packet != null) {
                        dispatcher.received(packet, now);
                    }
                    dispatcher.tick(now);
                    stopIfPortGone();
                }
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            LOG.debug("The reader of {} failed", name, e);
            reason += ": " + (e instanceof IbException ? e.getMessage() : e);
        } finally {
            stop(reason);
        }
    }

    /** How long the next receive may wait, or -1 to end. */
    private synchronized int awaitWork() throws InterruptedException {
        while (dispatcher.isIdle() && closedBecause == null) {
            wait();
        }
        long now = now();
        if (closedBecause != null && (dispatcher.isIdle() || now >= drainUntil)) {
            return -1;
        }
        return dispatcher.nextDue() > now + RECEIVE_MILLIS
                ? RECEIVE_MILLIS
                : (int) Math.max(1, dispatcher.nextDue() - now);
    }

    private static long now() {
        return System.nanoTime() / 1_000_000;
    }
}
