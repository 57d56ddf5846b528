package org.ibscope.mad;

import java.util.function.Consumer;
import org.osgi.annotation.versioning.ProviderType;

/** Many requests at once, for one thread. The engine sends them as its windows allow. */
@ProviderType
public interface Batch extends AutoCloseable {
    /** Queues a request. {@code handler} runs inside {@link #drain}, on its caller's thread, and may submit more. */
    <T> void submit(Request<T> request, Consumer<Reply<T>> handler);

    /**
     * Runs handlers until no request is left.
     *
     * @throws MadException of kind CANCELLED on an interrupt, past the session's deadline, or if the port goes away
     */
    void drain();

    /** Drops what has not been sent. Its handlers never run. */
    @Override
    void close();
}
