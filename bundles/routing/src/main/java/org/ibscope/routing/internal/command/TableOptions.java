package org.ibscope.routing.internal.command;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.ibscope.command.Invocation;
import org.ibscope.mad.Lid;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.sa.MftRecord;
import org.ibscope.mad.smp.SwitchInfo;
import org.ibscope.routing.internal.tables.MulticastTable;
import org.ibscope.routing.internal.tables.TableReader;
import org.ibscope.util.Numbers;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What ibroute and dump_fts have in common, as a picocli mixin. */
final class TableOptions {
    @Option(
            names = {"-a", "--all"},
            description = "Show every LID, even one with no route.")
    boolean all;

    @Option(
            names = {"-n", "--no_dests"},
            description = "Do not name the destinations.")
    boolean brief;

    @Option(
            names = {"-M", "--Multicast"},
            description = "Show the multicast table.")
    boolean multicast;

    @Option(names = "--node-name-map", paramLabel = "FILE", description = "Take the names of nodes from this file.")
    @Nullable
    String nameMap;

    private int first;
    private int last;

    /** Takes the operands that give the first and the last LID. For either, 0 is no limit. */
    void range(List<String> words, Function<String, Lid> lidOfName, Invocation call) {
        List<String> bounds = words.stream()
                .map(word -> Lid.isName(word) ? lidOfName.apply(word).toString() : word)
                .toList();
        first = bounds.isEmpty() ? 0 : Numbers.parseInt("the first LID", bounds.get(0), 0, 0xffff);
        last = bounds.size() < 2 ? 0 : Numbers.parseInt("the last LID", bounds.get(1), 0, 0xffff);
        if (multicast && first < MftRecord.FIRST_MLID) {
            if (first != 0) {
                call.warn("multicast LIDs begin at 0xc000, so the table does too");
            }
            first = MftRecord.FIRST_MLID;
        }
    }

    /** Queues the reading of one switch's table. */
    Listing read(TableReader reader, Listing.Switch device, Data<SwitchInfo> info, Consumer<String> failed) {
        int top = multicast ? MulticastTable.top(info, all) : TableReader.top(info);
        int end = last == 0 ? top : Math.min(last, top);
        return multicast
                ? new MulticastListing(
                        device,
                        first,
                        end,
                        this,
                        reader.multicast(device.address(), device.portCount(), first, end, failed))
                : new UnicastListing(device, first, end, this, reader.unicast(device.address(), first, end, failed));
    }
}
