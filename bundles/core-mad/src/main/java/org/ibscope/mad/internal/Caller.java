package org.ibscope.mad.internal;

import java.util.concurrent.atomic.AtomicLong;
import org.ibscope.mad.SessionOptions;

/** A session as the dispatcher sees it. */
final class Caller {
    final SessionOptions options;
    final AtomicLong sent = new AtomicLong();

    Caller(SessionOptions options) {
        this.options = options;
    }
}
