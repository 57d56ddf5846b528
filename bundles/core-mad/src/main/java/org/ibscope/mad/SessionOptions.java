package org.ibscope.mad;

import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** How to open a session. Immutable: each {@code with} method returns a copy. */
public final class SessionOptions {
    /** The default port, the configured timeout and windows, no keys, and no writes. */
    public static final SessionOptions DEFAULT = new SessionOptions();

    private @Nullable String device;
    private int port;
    private int timeoutMillis;
    private int maxSmps = Integer.MAX_VALUE;
    private long mKey;
    private @Nullable Path keys;
    private long smKey;
    private long ccKey;
    private @Nullable Integer pKeyIndex;
    private @Nullable Lid smLid;
    private @Nullable Duration deadline;
    private boolean writes;
    private boolean smps = true;
    private boolean firstPort;
    private boolean unloggedWrites;
    private Origin origin = new Origin(
            null, null, warning -> LoggerFactory.getLogger(SessionOptions.class).warn(warning));

    /**
     * Who asks for a session's writes, for the log of writes.
     *
     * @param commandLine it must hold no key
     * @param warn tells the user of a write that could not be logged
     */
    public record Origin(
            @Nullable String commandLine, @Nullable String sudoUser, Consumer<String> warn) {}

    private SessionOptions() {}

    private SessionOptions with(Consumer<SessionOptions> change) {
        SessionOptions copy = new SessionOptions();
        copy.device = device;
        copy.port = port;
        copy.timeoutMillis = timeoutMillis;
        copy.maxSmps = maxSmps;
        copy.mKey = mKey;
        copy.keys = keys;
        copy.smKey = smKey;
        copy.ccKey = ccKey;
        copy.pKeyIndex = pKeyIndex;
        copy.smLid = smLid;
        copy.deadline = deadline;
        copy.writes = writes;
        copy.smps = smps;
        copy.unloggedWrites = unloggedWrites;
        copy.origin = origin;
        copy.firstPort = firstPort;
        change.accept(copy);
        return copy;
    }

    /** Picks the local device. Null leaves the choice to the transport. */
    public SessionOptions withDevice(@Nullable String name) {
        return with(copy -> copy.device = name);
    }

    /** Picks the local port. 0 leaves the choice to the transport. */
    public SessionOptions withPort(int number) {
        return with(copy -> copy.port = number);
    }

    /** Makes the default port the one that infiniband-diags takes, even if the user may open only another. */
    public SessionOptions withFirstPort() {
        return with(copy -> copy.firstPort = true);
    }

    public boolean takesFirstPort() {
        return firstPort;
    }

    /** How long one try waits. 0 is the configured default. */
    public SessionOptions withTimeoutMillis(int millis) {
        return with(copy -> copy.timeoutMillis = millis);
    }

    /** Lowers this session's share of the SMP window. It cannot raise it. 0 sets no limit. */
    public SessionOptions withMaxSmps(int count) {
        return with(copy -> copy.maxSmps = count > 0 ? count : Integer.MAX_VALUE);
    }

    /** One M_Key for all ports. Unless it is 0, it wins over those of {@link #withKeys}. */
    public SessionOptions withMKey(long key) {
        return with(copy -> copy.mKey = key);
    }

    /** Takes each port's M_Key and vendor key from a subnet manager's cache folder, as it is when the session opens. */
    public SessionOptions withKeys(@Nullable Path folder) {
        return with(copy -> copy.keys = folder);
    }

    /** The key for SA requests. With 0 the SA gives its untrusted view. */
    public SessionOptions withSmKey(long key) {
        return with(copy -> copy.smKey = key);
    }

    /** The key for congestion control. */
    public SessionOptions withCcKey(long key) {
        return with(copy -> copy.ccKey = key);
    }

    /** The entry of the local partition table that general services use, in place of the default P_Key's. */
    public SessionOptions withPKeyIndex(int index) {
        return with(copy -> copy.pKeyIndex = index);
    }

    /** Where the SA is, if not where the local port says. */
    public SessionOptions withSmLid(@Nullable Lid lid) {
        return with(copy -> copy.smLid = lid);
    }

    /** Cancels whatever is still under way this long after the session opened. */
    public SessionOptions withDeadline(Duration limit) {
        return with(copy -> copy.deadline = limit);
    }

    /** Lets the session write, if the site allows writes. Only for a write that the user asked for. It undoes {@link #withoutSmps}. */
    public SessionOptions withWrites() {
        return with(copy -> {
            copy.writes = true;
            copy.smps = true;
        });
    }

    /** Lets the session send general MADs only, as for a host that may send no SMP. */
    public SessionOptions withoutSmps() {
        return with(copy -> copy.smps = false);
    }

    public boolean allowsSmps() {
        return smps;
    }

    /** Lets its writes go ahead, with a warning, if the log of writes cannot be written. For a command that undoes one. */
    public SessionOptions withUnloggedWrites() {
        return with(copy -> copy.unloggedWrites = true);
    }

    public boolean allowsUnloggedWrites() {
        return unloggedWrites;
    }

    public SessionOptions withOrigin(Origin who) {
        return with(copy -> copy.origin = who);
    }

    public Origin origin() {
        return origin;
    }

    public @Nullable String device() {
        return device;
    }

    public int port() {
        return port;
    }

    public int timeoutMillis() {
        return timeoutMillis;
    }

    public int maxSmps() {
        return maxSmps;
    }

    public long mKey() {
        return mKey;
    }

    public @Nullable Path keys() {
        return keys;
    }

    public long smKey() {
        return smKey;
    }

    public long ccKey() {
        return ccKey;
    }

    /** Whether {@link #withPKeyIndex} has named an entry. */
    public boolean hasPKeyIndex() {
        return pKeyIndex != null;
    }

    /** The entry that was named, or else 0. */
    public int pKeyIndex() {
        return pKeyIndex == null ? 0 : pKeyIndex;
    }

    public @Nullable Lid smLid() {
        return smLid;
    }

    public @Nullable Duration deadline() {
        return deadline;
    }

    public boolean writes() {
        return writes;
    }
}
