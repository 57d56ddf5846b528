package org.ibscope.routing.internal.command;

import java.io.PrintWriter;
import java.util.HexFormat;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ibscope.mad.smp.MulticastForwardingTable;
import org.ibscope.routing.internal.tables.MulticastTable;
import org.ibscope.util.Json;
import org.jspecify.annotations.Nullable;

final class MulticastListing extends Listing {
    private final MulticastTable table;

    MulticastListing(Switch device, int first, int last, TableOptions options, MulticastTable table) {
        super(device, first, last, options);
        this.table = table;
    }

    @Override
    boolean knows(int mlid) {
        return table.knows(mlid);
    }

    @Override
    boolean isValid(int mlid) {
        return table.mlids().contains(mlid);
    }

    @Override
    void body(PrintWriter out, IntFunction<@Nullable LidEndpoint> owners, String stranger) {
        if (options.brief) {
            out.print(" MLid       Port Mask\n");
        } else {
            if (device.portCount() >= 10) {
                out.print(" ".repeat(12) + columns(port -> port % 10 == 0 ? port / 10 % 10 : " ") + "\n");
            }
            out.print("     Ports: " + columns(port -> port % 10) + "\n MLid\n");
        }
        lids().forEach(mlid -> out.print(hex(mlid) + "      "
                + (options.brief ? masks(mlid) : columns(port -> table.forwards(mlid, port) ? "x" : " ")) + "\n"));
    }

    private String columns(IntFunction<Object> cell) {
        return IntStream.rangeClosed(0, device.portCount())
                .mapToObj(port -> cell.apply(port) + " ")
                .collect(Collectors.joining());
    }

    private String masks(int mlid) {
        int width = MulticastForwardingTable.PORT_MASKS.width();
        short[] masks = new short[MulticastForwardingTable.positions(device.portCount())];
        table.ports(mlid).forEach(port -> masks[port / width] |= (short) (1 << (port % width)));
        return IntStream.range(0, masks.length)
                .mapToObj(position -> HexFormat.of().toHexDigits(masks[position]))
                .collect(Collectors.joining());
    }

    @Override
    Json entry(int mlid, IntFunction<@Nullable LidEndpoint> owners) {
        return Json.object().put("mlid", mlid).put("ports", table.ports(mlid).boxed());
    }
}
