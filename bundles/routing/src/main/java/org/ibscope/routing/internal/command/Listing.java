package org.ibscope.routing.internal.command;

import java.io.PrintWriter;
import java.util.HexFormat;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.ibscope.mad.Address;
import org.ibscope.mad.Guid;
import org.ibscope.util.Json;
import org.jspecify.annotations.Nullable;

/** One switch's table as ibroute prints it. One that was read in part ends there, with no last line. */
abstract class Listing {
    /** @param reachedBy its address, as the heading gives it */
    record Switch(Guid guid, String name, int portCount, Address address, String reachedBy) {}

    final Switch device;
    final int first;
    final int last;
    final TableOptions options;

    Listing(Switch device, int first, int last, TableOptions options) {
        this.device = device;
        this.first = first;
        this.last = last;
        this.options = options;
    }

    abstract boolean knows(int lid);

    abstract boolean isValid(int lid);

    /** What lies between the heading and the last line. {@code owners} gives null for a LID whose port is not known. */
    abstract void body(PrintWriter out, IntFunction<@Nullable LidEndpoint> owners, String stranger);

    abstract Json entry(int lid, IntFunction<@Nullable LidEndpoint> owners);

    /** The LIDs to list. */
    final IntStream lids() {
        return IntStream.rangeClosed(first, last).takeWhile(this::knows).filter(lid -> options.all || isValid(lid));
    }

    private boolean isWhole() {
        return IntStream.rangeClosed(first, last).allMatch(this::knows);
    }

    /** @param stranger what to say of a LID whose port is not known */
    final void print(PrintWriter out, IntFunction<@Nullable LidEndpoint> owners, String stranger) {
        String lids = options.multicast ? "mlids" : "lids";
        out.printf(
                "%s %s [0x%x-0x%x] of switch %s guid %s (%s):\n",
                options.multicast ? "Multicast" : "Unicast",
                lids,
                first,
                last,
                device.reachedBy,
                device.guid,
                device.name);
        body(out, owners, stranger);
        if (isWhole()) {
            out.print(lids().count() + (options.all ? " " : " valid ") + lids + " dumped \n");
        }
    }

    final Json json(IntFunction<@Nullable LidEndpoint> owners) {
        return Json.object()
                .put("guid", device.guid)
                .put("description", device.name)
                .put("kind", options.multicast ? "multicast" : "unicast")
                .put("first", first)
                .put("last", last)
                .put("complete", isWhole())
                .put("entries", lids().mapToObj(lid -> entry(lid, owners)));
    }

    /** "0x00c1". String.format would take most of the time of a large dump. */
    static String hex(int lid) {
        return "0x" + HexFormat.of().toHexDigits((short) lid);
    }
}
