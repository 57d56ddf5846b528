package org.ibscope.fabric.watch;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import org.ibscope.fabric.Fabric;
import org.ibscope.mad.Guid;
import org.ibscope.mad.SessionOptions;
import org.osgi.annotation.versioning.ProviderType;

/** One subnet while serve watches it. Any thread may call it, and no call waits for the fabric. */
@ProviderType
public interface WatchedSubnet {
    /** As {@link SweepResult#option}. */
    Optional<String> option(String name);

    /** As {@link SweepResult#folder}, and so which sweeps are this subnet's. */
    default Optional<Path> folder() {
        return Optional.empty();
    }

    /** How the watch opens its sessions now. The local port may change. */
    SessionOptions sessionOptions();

    /** As of the last scan. */
    Fabric fabric();

    /** Has a switch's ports read at once. Each link that has come or gone is an event, and a scan follows. */
    void lookAt(Guid node);

    /** Asks for a scan before the next sweep. Many calls give few scans. */
    void scanSoon();

    /** Adds a metric, whose value is asked for at each scrape. */
    void gauge(String name, String help, DoubleSupplier value);

    /** Writes a line to serve's standard error. */
    void note(String message);
}
