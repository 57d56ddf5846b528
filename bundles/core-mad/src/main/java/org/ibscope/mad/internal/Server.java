package org.ibscope.mad.internal;

import java.util.Arrays;
import org.ibscope.mad.Responder;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.transport.Listener;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.util.IbException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers one class's requests on the thread that serves. Answers take no place in the windows, and are no writes. */
final class Server {
    private static final Logger LOG = LoggerFactory.getLogger(Server.class);

    /** Bounds how late an interrupt or a close is noticed. */
    private static final int RECEIVE_MILLIS = 50;

    private final MadClass madClass;
    private final Listener listener;
    private volatile boolean closing;
    private boolean closed;

    Server(MadClass madClass, Listener listener) {
        this.madClass = madClass;
        this.listener = listener;
    }

    /** Waits a short time for one request, and answers it. The responder runs under no lock. */
    void step(Responder responder) {
        Listener.Incoming request = nextRequest();
        if (request != null) {
            send(request, answer(request.mad(), responder));
        }
    }

    /** Waits a short time for one Report, and acknowledges it. */
    byte @Nullable [] nextReport() {
        Listener.Incoming request = nextRequest();
        if (request == null || MadHeader.METHOD.read(request.mad()) != MadHeader.REPORT) {
            return null;
        }
        byte[] answer = Arrays.copyOf(request.mad(), MadHeader.SIZE);
        MadHeader.RESPONSE.write(answer, 1);
        send(request, answer);
        return request.mad();
    }

    private Listener.@Nullable Incoming nextRequest() {
        Listener.Incoming request = closing ? null : receive();
        return request != null
                        && request.mad().length >= madClass.dataOffset()
                        && MadHeader.RESPONSE.read(request.mad()) == 0
                ? request
                : null;
    }

    private synchronized Listener.@Nullable Incoming receive() {
        return closed ? null : listener.receive(RECEIVE_MILLIS);
    }

    private synchronized void send(Listener.Incoming request, byte[] answer) {
        try {
            if (!closed) {
                request.wayBack().accept(answer);
            }
        } catch (IbException e) {
            // One sender that cannot be reached must not end the service for the others.
            LOG.warn("Could not answer a request: {}", e.getMessage());
        }
    }

    private byte[] answer(byte[] request, Responder responder) {
        boolean isGet = MadHeader.METHOD.read(request) == MadHeader.GET;
        byte[] data = isGet
                ? responder.answer((int) MadHeader.ATTRIBUTE.read(request), (int) MadHeader.MODIFIER.read(request))
                : null;
        int length = madClass.dataOffset() + (data == null ? 0 : data.length);
        if (length > MadHeader.SIZE && madClass.oui() == 0) {
            throw new IllegalArgumentException("an answer of " + length + " bytes does not fit a MAD");
        }
        byte[] mad = new byte[Math.max(MadHeader.SIZE, length)];
        System.arraycopy(request, 0, mad, 0, MadHeader.COMMON_SIZE);
        MadHeader.RESPONSE.write(mad, 1);
        MadHeader.METHOD.write(mad, MadHeader.GET);
        MadHeader.STATUS.write(mad, data != null ? 0 : isGet ? MadHeader.BAD_ATTRIBUTE : MadHeader.BAD_METHOD);
        if (madClass.oui() != 0) {
            MadHeader.VENDOR_OUI.write(mad, madClass.oui());
        }
        if (length > MadHeader.SIZE) {
            // This asks the kernel to send it in segments.
            MadHeader.RMPP_VERSION.write(mad, 1);
            MadHeader.RMPP_TYPE.write(mad, 1);
            MadHeader.RMPP_ACTIVE.write(mad, 1);
        }
        if (data != null) {
            System.arraycopy(data, 0, mad, madClass.dataOffset(), data.length);
        }
        return mad;
    }

    /** Waits for a receive that is under way. Any thread may call it, and more than once. */
    void close() {
        closing = true;
        synchronized (this) {
            if (!closed) {
                closed = true;
                listener.close();
            }
        }
    }
}
