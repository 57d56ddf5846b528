package org.ibscope.mad.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadException.Kind;
import org.ibscope.mad.Request;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.sa.InformInfo;
import org.ibscope.mad.transport.Channel;
import org.ibscope.mad.transport.Destination;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.mad.transport.Packet;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The engine's rules, as steps that are given the time: it sends, matches answers, retries and gives up. It has no
 * thread and no lock of its own.
 */
final class Dispatcher {
    private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);

    /** The kernel reports most timeouts. Our own deadline, for those that it does not, must come later. */
    static final int GRACE_MILLIS = 250;
    /** How long a reading of the local port serves. Taking one can be slow. */
    private static final int PORT_MILLIS = 1000;

    static final int MAX_BUSY = 9;
    static final int MAX_REDIRECTS = 4;

    private final Channel channel;
    private final EngineSettings settings;
    private final RequestScheduler smps;
    private final RequestScheduler general;
    private final Map<Integer, Exchange<?>> flying = new HashMap<>();
    private final List<Exchange<?>> backingOff = new ArrayList<>();
    /** For each node, the tries that have timed out since it last answered. */
    private final Map<Object, Integer> silence = new HashMap<>();
    /** Starts anywhere, so that a late answer to an earlier process matches nothing. */
    private int lastTid = new SplittableRandom().nextInt();

    private long nextDue = Long.MAX_VALUE;
    private @Nullable LocalPort port;
    private long portRead;
    private int pKeyIndex;
    private @Nullable String portGone;

    Dispatcher(Channel channel, EngineSettings settings) {
        this.channel = channel;
        this.settings = settings;
        smps = new RequestScheduler(settings.smpWindow(), settings.nodeWindow(), caller -> caller.options.maxSmps());
        general = new RequestScheduler(settings.generalWindow(), settings.nodeWindow(), caller -> Integer.MAX_VALUE);
    }

    /** Whether nothing is in flight or waiting. */
    boolean isIdle() {
        return flying.isEmpty() && backingOff.isEmpty();
    }

    /** No later than the next time at which {@link #tick} has something to do. */
    long nextDue() {
        return nextDue;
    }

    /** What the channel said when it found its port gone for good. Null until then. */
    @Nullable
    String portGone() {
        return portGone;
    }

    /** Has the local port read anew when it is next needed. */
    void forgetPort() {
        port = null;
    }

    void submit(Exchange<?> exchange, long now) {
        Request<?> request = exchange.request;
        if (!exchange.caller.options.allowsSmps() && exchange.isSmp()) {
            exchange.fail(
                    Kind.FORBIDDEN, request + " to " + request.address() + " was not sent: --source sa sends no SMP");
            return;
        }
        if (request.isWrite() && !(settings.writes() && exchange.caller.options.writes())) {
            exchange.fail(
                    Kind.FORBIDDEN,
                    request + " to " + request.address() + " was not sent: "
                            + (settings.writes()
                                    ? "the session is for reading only"
                                    : "this installation is read-only"));
            return;
        }
        if (request.isWrite()) {
            try {
                exchange.logOutcome =
                        settings.log().add(request, exchange.caller).andThen(outcome -> noteWrite(exchange));
            } catch (InputException e) {
                exchange.fail(
                        Kind.FORBIDDEN,
                        request + " to " + request.address() + " was not sent, because every write must be logged: "
                                + e.getMessage());
                return;
            }
            noteWrite(exchange);
        }
        scheduler(exchange).add(exchange);
        pump(scheduler(exchange), now);
    }

    void received(Packet packet, long now) {
        byte[] mad = packet.mad();
        if (mad.length < MadHeader.COMMON_SIZE) {
            return;
        }
        Exchange<?> exchange = flying.get((int) MadHeader.TID.read(mad));
        if (exchange == null
                || MadHeader.CLASS.read(mad) != MadCodec.classId(exchange.request)
                || (!packet.timedOut() && MadHeader.RESPONSE.read(mad) == 0)) {
            return;
        }
        // A slow agent's answer to this try can then still end the next. Until the kernel has reported the timeout, it
        // would refuse the TID.
        exchange.keepsTid = packet.timedOut();
        exchange.nanos = packet.nanos();
        land(exchange, packet.timedOut() ? null : mad, now);
    }

    /** Gives up on tries past their deadline, and resumes those that have backed off. */
    void tick(long now) {
        if (now < nextDue) {
            return;
        }
        nextDue = Long.MAX_VALUE;
        for (Exchange<?> exchange : List.copyOf(flying.values())) {
            if (exchange.due <= now) {
                land(exchange, null, now);
            } else {
                schedule(exchange, exchange.due);
            }
        }
        for (Exchange<?> exchange : List.copyOf(backingOff)) {
            if (exchange.due <= now) {
                backingOff.remove(exchange);
                scheduler(exchange).add(exchange);
                pump(scheduler(exchange), now);
            } else {
                schedule(exchange, exchange.due);
            }
        }
    }

    /** Ends a caller's requests that match. Those in flight keep their slots, since they are still on the wire. */
    void cancel(SessionState caller, Predicate<Exchange<?>> which, String reason) {
        Predicate<Exchange<?>> mine =
                exchange -> exchange.caller == caller && !exchange.abandoned && which.test(exchange);
        List<Exchange<?>> cancelled = smps.remove(caller, which);
        cancelled.addAll(general.remove(caller, which));
        cancelled.addAll(flying.values().stream().filter(mine).toList());
        backingOff.removeIf(exchange -> mine.test(exchange) && cancelled.add(exchange));
        for (Exchange<?> exchange : cancelled) {
            exchange.abandoned = true;
            exchange.fail(Kind.CANCELLED, reason);
        }
    }

    /** Ends all of a caller's requests, for good. */
    void dismiss(SessionState caller, String reason) {
        cancel(caller, exchange -> true, reason);
        smps.forget(caller);
        general.forget(caller);
    }

    private RequestScheduler scheduler(Exchange<?> exchange) {
        return exchange.isSmp() ? smps : general;
    }

    private @Nullable Exchange<?> take(RequestScheduler scheduler) {
        return scheduler.equals(general) && generalMustYield() ? null : scheduler.take();
    }

    /**
     * All answers arrive in one queue. An SMP whose answer waits there behind many general MADs holds its scarce slot
     * longer, which slows the scan. So while most SMP slots are in use, general MADs get only twice as many slots as SMPs.
     */
    private boolean generalMustYield() {
        return smps.inFlight() > settings.smpWindow() / 2 && general.inFlight() / 2 >= settings.smpWindow();
    }

    private void pump(RequestScheduler scheduler, long now) {
        for (Exchange<?> next = take(scheduler); next != null; next = take(scheduler)) {
            try {
                send(next, now);
            } catch (IbException e) {
                scheduler.release(next);
                if (e instanceof MadException failure && failure.kind() == Kind.CANCELLED) {
                    portGone = e.getMessage();
                }
                next.fail(
                        portGone != null ? Kind.CANCELLED : Kind.NOT_SENT,
                        "Could not send " + next.request + " to " + next.request.address() + ": " + e.getMessage());
            }
        }
    }

    private void send(Exchange<?> exchange, long now) {
        Request<?> request = exchange.request;
        SessionOptions options = exchange.caller.options;
        long timeout = Math.min(
                Integer.MAX_VALUE,
                (long) request.patience()
                        * (options.timeoutMillis() > 0 ? options.timeoutMillis() : settings.timeoutMillis(request)));
        while (!exchange.keepsTid || flying.containsKey(exchange.tid)) {
            exchange.tid = ++lastTid;
            exchange.keepsTid = true;
        }
        exchange.keepsTid = false;
        if (request.isWrite()) {
            LOG.info("Sending {} to {}", request, request.address());
        } else {
            LOG.debug("Sending {} to {}", request, request.address());
        }
        if (!exchange.isSmp() && exchange.redirects == 0 && !options.hasPKeyIndex()) {
            exchange.destination = exchange.destination.withPKeyIndex(lastPKeyIndex(now));
        }
        boolean combined = request.address().lid() != null && request.address().route() != null;
        channel.send(
                exchange.destination,
                MadCodec.encode(
                        request,
                        options,
                        exchange.portKey,
                        exchange.tid,
                        combined ? port(now).lid() : null),
                (int) timeout);
        exchange.caller.sent.incrementAndGet();
        flying.put(exchange.tid, exchange);
        schedule(exchange, now + timeout + GRACE_MILLIS);
    }

    private LocalPort port(long now) {
        if (port == null || now - portRead > PORT_MILLIS) {
            port = channel.port();
            portRead = now;
            pKeyIndex = port.defaultPKeyIndex();
        }
        return port;
    }

    /** However old the reading is: while answers come, it is good enough. */
    private int lastPKeyIndex(long now) {
        return port == null ? port(now).defaultPKeyIndex() : pKeyIndex;
    }

    /** A timeout is the first sign that the subnet manager has changed the partition table. */
    private @Nullable LocalPort portAfterTimeout(long now) {
        try {
            return port(now);
        } catch (IbException e) {
            // The next send tells whether it is gone for good.
            return null;
        }
    }

    private void schedule(Exchange<?> exchange, long due) {
        exchange.due = due;
        nextDue = Math.min(nextDue, due);
    }

    /** Ends one try, with an answer or without. */
    private void land(Exchange<?> exchange, byte @Nullable [] answer, long now) {
        flying.remove(exchange.tid);
        RequestScheduler scheduler = scheduler(exchange);
        scheduler.release(exchange);
        if (!exchange.abandoned) {
            if (answer == null) {
                timedOut(exchange, now);
            } else {
                answered(exchange, answer, now);
            }
        }
        pump(smps, now);
        pump(general, now);
        if (isIdle()) {
            silence.clear();
        }
    }

    private void timedOut(Exchange<?> exchange, long now) {
        Request<?> request = exchange.request;
        Object node = exchange.node();
        int silentTries = silence.merge(node, 1, Integer::sum);
        LOG.debug("No answer to {} from {}", request, request.address());
        LocalPort local = exchange.isSmp() ? null : portAfterTimeout(now);
        if (++exchange.timeouts < request.tries()) {
            scheduler(exchange).add(exchange);
            return;
        }
        PortKeys keys = exchange.caller.keys;
        String hint = (keys == null ? "" : keys.hint(request)) + (local == null ? "" : membershipHint(exchange, local));
        exchange.fail(Kind.NO_ANSWER, noAnswer(request) + " after " + Text.count(exchange.timeouts, "try") + hint);
        if (!request.isWrite() && silentTries > request.tries()) {
            // Asking a dead switch about each of its ports in turn would take minutes. Other attributes still get their
            // chance, since a live node may ignore just this one.
            for (Exchange<?> same : scheduler(exchange)
                    .remove(
                            exchange.caller,
                            other -> other.node().equals(node)
                                    && other.request.layout().equals(request.layout())
                                    && !other.request.isWrite())) {
                same.fail(Kind.NO_ANSWER, noAnswer(same.request) + ", which has stopped answering" + hint);
            }
        }
    }

    /** Empty unless limited membership explains the silence. The subnet manager's port is always a full member. */
    private static String membershipHint(Exchange<?> exchange, LocalPort local) {
        Destination to = exchange.destination;
        boolean toManager = exchange.request.layout().madClass().equals(MadClass.SA)
                || (to.lid() == local.smLid().value() && !local.lid().equals(local.smLid()));
        return local.isLimitedMember() && to.pKeyIndex() == local.defaultPKeyIndex() && !toManager
                ? "; " + local.name() + " is a limited member of the default partition, so only full members answer"
                        + " it: run this on the subnet manager's host, or on another full member"
                : "";
    }

    private static String noAnswer(Request<?> request) {
        return "No answer to " + request + " from " + request.address();
    }

    private void answered(Exchange<?> exchange, byte[] mad, long now) {
        Request<?> request = exchange.request;
        MadCodec.eraseKey(mad, exchange.portKey);
        silence.remove(exchange.node());
        scheduler(exchange).window().answered(exchange.node(), exchange.timeouts > 0);
        int status = MadHeader.status(mad);
        if ((status & MadHeader.BUSY) != 0) {
            if (++exchange.busyAnswers > MAX_BUSY) {
                exchange.refuse(mad, "it stayed busy");
            } else {
                backingOff.add(exchange);
                schedule(exchange, now + (1L << exchange.busyAnswers));
            }
        } else if (status == MadHeader.REDIRECT && !exchange.isSmp()) {
            redirect(exchange, mad, now);
        } else if (status != 0) {
            exchange.refuse(mad, MadCodec.explain(request, status));
        } else {
            String flaw = MadCodec.flaw(request, mad);
            if (flaw == null) {
                exchange.succeed(mad);
            } else {
                exchange.fail(
                        Kind.MALFORMED, "Malformed answer to " + request + " from " + request.address() + ": " + flaw);
            }
        }
    }

    private void redirect(Exchange<?> exchange, byte[] mad, long now) {
        Destination next = MadCodec.redirect(
                exchange.request, mad, exchange.destination, port(now).pKeys());
        if (next == null) {
            exchange.refuse(mad, "it redirects to an address that has no LID");
        } else if (++exchange.redirects > MAX_REDIRECTS) {
            exchange.refuse(mad, "it was redirected more than " + MAX_REDIRECTS + " times");
        } else {
            exchange.destination = next;
            scheduler(exchange).add(exchange);
        }
    }

    /** A subscription changes nothing that a scan has read. */
    private static void noteWrite(Exchange<?> exchange) {
        if (!exchange.request.layout().equals(InformInfo.LAYOUT)) {
            exchange.caller.onWrite.run();
        }
    }
}
