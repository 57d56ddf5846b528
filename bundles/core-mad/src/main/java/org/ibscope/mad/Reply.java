package org.ibscope.mad;

import java.util.List;
import org.ibscope.mad.layout.Data;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** How a request ended. */
@ProviderType
public interface Reply<T> {
    /** Why it failed, or null if it did not. */
    @Nullable
    MadException failure();

    default boolean ok() {
        return failure() == null;
    }

    /**
     * The attribute in the answer.
     *
     * @throws MadException if the request failed
     */
    Data<T> data();

    /**
     * The records of an SA table, or the one attribute of any other answer.
     *
     * @throws MadException if the request failed
     */
    List<Data<T>> records();

    /** A copy of the whole answer, even one with an error status. Empty if none came. */
    byte[] mad();

    /** How many of its tries got no answer. */
    int timeouts();

    /** When the answer came, as System.nanoTime tells time. A replay keeps the recorded intervals, so take rates from this. */
    long nanos();
}
