package org.ibscope.monitor.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** Decides whom the server answers. */
public final class AccessGuard {
    private static final Pattern LISTEN = Pattern.compile("(?:(\\[.+]|[^:]*):)?(\\d{1,5})");
    private static final Pattern LOCAL_HOST =
            Pattern.compile("(?i)(localhost\\.?|127(\\.\\d{1,3}){3}|\\[(::1|0:0:0:0:0:0:0:1)])(:\\d{1,5})?");
    private static final int SHORTEST_TOKEN = 8;

    final InetSocketAddress address;
    private final byte @Nullable [] token;

    /**
     * Takes HOST:PORT, where a bare port is on loopback and an empty host is every address.
     *
     * @throws InputException if that reaches beyond loopback and there is no token
     */
    public AccessGuard(String listen, @Nullable String token) {
        Matcher parts = LISTEN.matcher(listen);
        if (!parts.matches() || Integer.parseInt(parts.group(2)) > 0xffff) {
            throw new InputException("--listen " + Text.quote(listen)
                    + " is not an address and a port, such as 127.0.0.1:9315 or [::1]:9315");
        }
        String host = parts.group(1) == null ? "127.0.0.1" : parts.group(1).isEmpty() ? "0.0.0.0" : parts.group(1);
        address = new InetSocketAddress(host, Integer.parseInt(parts.group(2)));
        if (address.isUnresolved()) {
            throw new InputException("--listen: the name " + Text.quote(host) + " is not known");
        }
        if (token == null && !address.getAddress().isLoopbackAddress()) {
            throw new InputException("listening on " + listen
                    + " would show the fabric to the network: give a token in --token-file or IBSCOPE_TOKEN");
        }
        if (token != null && !token.matches("[!-~]{" + SHORTEST_TOKEN + ",}")) {
            throw new InputException("the token must be one word of at least " + SHORTEST_TOKEN + " ASCII characters");
        }
        this.token = token == null ? null : token.getBytes(UTF_8);
    }

    /** A page from elsewhere can point a name of its own at loopback, and then comes with that name. */
    boolean knowsHost(@Nullable String host) {
        return !address.getAddress().isLoopbackAddress()
                || host == null
                || LOCAL_HOST.matcher(host).matches()
                || host.replaceFirst(":\\d+$", "").equalsIgnoreCase(address.getHostString());
    }

    /** Prometheus sends the token as a bearer's. A browser sends it as the password, with any user name. */
    boolean admits(@Nullable String authorization) {
        if (token == null) {
            return true;
        }
        String[] words = Objects.toString(authorization, "").strip().split(" +", 2);
        String given = words.length < 2
                ? ""
                : words[0].equalsIgnoreCase("Bearer")
                        ? words[1]
                        : words[0].equalsIgnoreCase("Basic") ? password(words[1]) : "";
        return MessageDigest.isEqual(given.getBytes(UTF_8), token);
    }

    private static String password(String credentials) {
        try {
            String text = new String(Base64.getDecoder().decode(credentials), UTF_8);
            return text.substring(text.indexOf(':') + 1);
        } catch (IllegalArgumentException e) {
            return "";
        }
    }
}
