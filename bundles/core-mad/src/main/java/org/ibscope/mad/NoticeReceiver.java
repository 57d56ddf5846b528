package org.ibscope.mad;

import java.util.Optional;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.sa.Notice;
import org.osgi.annotation.versioning.ProviderType;

/** Holds the SA's Reports to a local port, which only one program can. One thread receives. */
@ProviderType
public interface NoticeReceiver extends AutoCloseable {
    /**
     * Waits a short time for a Report, and answers it. Empty if none came, or only a repeat.
     *
     * @throws IbException once the session or the port is closed
     */
    Optional<Data<Notice>> next();

    /** Any thread may call it. */
    @Override
    void close();
}
