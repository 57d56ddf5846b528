package org.ibscope.jobs.internal.log;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.ibscope.mad.Guid;
import org.ibscope.util.IbException;

/** Finds out whose an IP address is. */
public final class AddressNames {
    private static final Pattern IPV4 = Pattern.compile("((25[0-5]|2[0-4]\\d|1?\\d?\\d)(\\.(?!$)|$)){4}");

    private AddressNames() {}

    /** The GUID within a link-local IPoIB address. */
    public static Optional<Guid> portGuid(String text) {
        return literal(text)
                .filter(address -> address.isLinkLocalAddress() && address.getAddress().length == 16)
                .map(address -> new Guid(ByteBuffer.wrap(address.getAddress()).getLong(8) ^ (2L << 56)));
    }

    /** Asks the host's resolver. It gives the text back if there is no name. */
    public static String reverse(String text) {
        return literal(text)
                .filter(address -> !address.isLinkLocalAddress())
                .flatMap(address -> Optional.of(address.getCanonicalHostName())
                        .filter(name -> !name.equals(address.getHostAddress())))
                .orElse(text);
    }

    /** The names that come within a deadline. A lookup cannot be interrupted, so a late one is left to end by itself. */
    static Map<String, String> resolve(Collection<String> addresses, UnaryOperator<String> resolver, Duration limit) {
        Map<String, String> names = new ConcurrentHashMap<>();
        ExecutorService pool = Executors.newFixedThreadPool(16, task -> {
            Thread thread = new Thread(task, "ibscope-resolver");
            thread.setDaemon(true);
            return thread;
        });
        try {
            addresses.forEach(address -> pool.execute(() -> names.put(address, resolver.apply(address))));
            pool.shutdown();
            pool.awaitTermination(limit.toMillis(), TimeUnit.MILLISECONDS);
            return Map.copyOf(names);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IbException("Interrupted", e);
        } finally {
            pool.shutdownNow();
        }
    }

    /** Never looks a name up. */
    private static Optional<InetAddress> literal(String text) {
        try {
            if (text.contains(":")) {
                return Optional.of(InetAddress.getByName("[" + text.replaceFirst("%.*", "") + "]"));
            }
            return IPV4.matcher(text).matches() ? Optional.of(InetAddress.getByName(text)) : Optional.empty();
        } catch (UnknownHostException e) {
            return Optional.empty();
        }
    }
}
