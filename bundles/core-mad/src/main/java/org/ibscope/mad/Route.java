package org.ibscope.mad;

import java.util.Arrays;
import java.util.Objects;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** A directed route: the port by which a packet leaves each node on its way. Written {@code 0,1,33}. */
public final class Route {
    public static final int MAX_HOPS = 63;

    /** The route of no hops, to the local node. */
    public static final Route LOCAL = new Route(new byte[0]);

    private final byte[] ports;

    private Route(byte[] ports) {
        this.ports = ports;
    }

    public static Route parse(String text) {
        String[] hops = text.strip().split("\\s*,\\s*");
        String problem = "route " + Text.quote(text);
        if (hops.length == 0 || !hops[0].matches("0+")) {
            throw new InputException(problem + " must begin with 0, as in 0,1,33");
        }
        if (hops.length > MAX_HOPS + 1) {
            throw new InputException(problem + " has more than " + MAX_HOPS + " hops");
        }
        Route route = LOCAL;
        for (int i = 1; i < hops.length; i++) {
            if (!hops[i].matches("[0-9]{1,3}") || Integer.parseInt(hops[i]) > 255) {
                throw new InputException(
                        problem + ": " + Text.quote(hops[i]) + " is not a decimal port number up to 255");
            }
            route = route.then(Integer.parseInt(hops[i]));
        }
        return route;
    }

    public int hops() {
        return ports.length;
    }

    /** The port of a hop. The first hop is 1. */
    public int port(int hop) {
        return ports[hop - 1] & 0xff;
    }

    /** One hop further. */
    public Route then(int port) {
        Objects.checkIndex(ports.length, MAX_HOPS);
        byte[] longer = Arrays.copyOf(ports, ports.length + 1);
        longer[ports.length] = (byte) Objects.checkIndex(port, 256);
        return new Route(longer);
    }

    /** One hop shorter. */
    public Route parent() {
        return new Route(Arrays.copyOf(ports, ports.length - 1));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Route that && Arrays.equals(ports, that.ports);
    }

    @Override
    public int hashCode() {
        // Arrays.hashCode multiplies by 31, so routes through switches of more ports than that would collide.
        int hash = 1;
        for (byte port : ports) {
            hash = hash * 257 + (port & 0xff);
        }
        return hash;
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder("0");
        for (byte port : ports) {
            text.append(',').append(port & 0xff);
        }
        return text.toString();
    }
}
