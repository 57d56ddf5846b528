package org.ibscope.mad.internal;

import java.util.List;
import java.util.function.Consumer;
import org.ibscope.mad.Address;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadException.Kind;
import org.ibscope.mad.Reply;
import org.ibscope.mad.Request;
import org.ibscope.mad.Route;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.transport.Destination;
import org.ibscope.mad.transport.MadHeader;
import org.jspecify.annotations.Nullable;

/** One request from its submission to its end, when it becomes the reply. The engine's lock guards it until then. */
final class Exchange<T> implements Reply<T> {
    private static final byte[] NOTHING = new byte[0];

    final Request<T> request;
    final SessionState caller;
    final Mailbox mailbox;

    /** The port's own M_Key or vendor key, or 0. */
    final long portKey;

    Destination destination;
    /** When the current try is given up, or when the next may start. In the dispatcher's milliseconds. */
    long due;

    /** The last try's. */
    int tid;

    /** Whether the next try keeps that TID. */
    boolean keepsTid;

    /** When the last answer came. */
    long nanos;

    int timeouts;
    int busyAnswers;
    int redirects;
    /** Nobody waits for it any more, so it is not sent again. */
    boolean abandoned;

    /** Set for a write. */
    @Nullable
    Consumer<String> logOutcome;

    private final Consumer<Reply<T>> handler;
    private final Object node;
    private byte[] answer = NOTHING;
    private @Nullable MadException failure;

    Exchange(Request<T> request, SessionState caller, Mailbox mailbox, Consumer<Reply<T>> handler) {
        this.request = request;
        this.caller = caller;
        this.mailbox = mailbox;
        this.handler = handler;
        portKey = caller.keys == null ? 0 : caller.keys.key(request);
        Address address = request.address();
        Lid lid = address.lid();
        Route route = address.route();
        node = lid != null && route == null ? lid : route != null && lid == null ? route : address;
        this.destination = MadCodec.destination(request, caller.options);
    }

    boolean isSmp() {
        return request.layout().madClass().equals(MadClass.SMP);
    }

    /** Stands for the node in the per-node window. Two routes to one node count as two: nothing here can tell. */
    Object node() {
        return node;
    }

    void succeed(byte[] mad) {
        answer = mad;
        end();
    }

    void fail(Kind kind, String message) {
        failure = new MadException(kind, 0, message);
        end();
    }

    /** Ends with the error status in an answer. */
    void refuse(byte[] mad, String reason) {
        answer = mad;
        failure = new MadException(
                Kind.STATUS, MadHeader.status(mad), request.address() + " refused " + request + ": " + reason);
        end();
    }

    private void end() {
        if (logOutcome != null && (failure == null || failure.kind() != Kind.CANCELLED)) {
            logOutcome.accept(failure == null ? "done" : outcome(failure.kind()));
        }
        mailbox.add(this);
    }

    private static String outcome(Kind kind) {
        return switch (kind) {
            case STATUS -> "refused";
            case NO_ANSWER -> "no answer";
            default -> "failed";
        };
    }

    void runHandler() {
        handler.accept(this);
    }

    @Override
    public @Nullable MadException failure() {
        return failure;
    }

    @Override
    public Data<T> data() {
        List<Data<T>> records = records();
        if (records.isEmpty()) {
            throw new MadException(Kind.STATUS, MadHeader.NO_RECORDS, request.address() + " has no such " + request);
        }
        return records.get(0);
    }

    @Override
    public List<Data<T>> records() {
        if (failure != null) {
            throw failure;
        }
        return MadCodec.decode(request, answer);
    }

    @Override
    public byte[] mad() {
        return answer.clone();
    }

    @Override
    public int timeouts() {
        return timeouts;
    }

    @Override
    public long nanos() {
        return nanos;
    }
}
