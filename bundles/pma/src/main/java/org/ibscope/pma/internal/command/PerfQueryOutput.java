package org.ibscope.pma.internal.command;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ibscope.mad.Address;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.Member;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.pm.CounterGroup;
import org.ibscope.mad.pm.PmCapability;
import org.ibscope.mad.pm.PortCounters;
import org.ibscope.mad.pm.PortCountersExtended;
import org.ibscope.pma.PmAgent;
import org.ibscope.util.Json;

/** What perfquery has read, as its text and as JSON. */
final class PerfQueryOutput {
    private final PmAgent agent;
    private final Address address;
    private final String addressText;
    private final StringBuilder text = new StringBuilder();
    private final List<Json> json = new ArrayList<>();

    PerfQueryOutput(PmAgent agent, Address address, String addressText) {
        this.agent = agent;
        this.address = address;
        this.addressText = addressText;
    }

    <T> void addEach(CounterGroup<T> group, List<Integer> ports) {
        ports.forEach(port -> add(heading(group, port), port, read(group, port)));
    }

    /** A sum sticks at the maximum, as each counter does. */
    <T> void addSum(CounterGroup<T> group, List<Integer> ports) {
        List<Data<T>> all = ports.stream().map(port -> read(group, port)).toList();
        Data.Builder<T> sum = all.get(all.size() - 1).toBuilder().set(group.portSelect(), PortCounters.ALL_PORTS);
        for (Field<T> field : group.counters(-1)) {
            sum.set(field, all.stream().mapToLong(data -> data.get(field)).reduce(0, field::add));
        }
        add(heading(group, PortCounters.ALL_PORTS), PortCounters.ALL_PORTS, sum.build());
    }

    void addSamplesControl(int port) {
        add("PortSamplesControl: " + addressText + " port " + port, port, agent.samplesControl(port));
    }

    /** PortCounters prints all its lines, so one that the agent does not keep is shown as 0. */
    private <T> Data<T> read(CounterGroup<T> group, int port) {
        Data.Builder<T> data = agent.read(group, port).toBuilder();
        group.counters(-1).stream()
                .filter(field -> group.equals(CounterGroup.BASIC) && !agent.keeps(field))
                .forEach(field -> data.set(field, 0));
        return data.build();
    }

    private String heading(CounterGroup<?> group, int port) {
        String where = " counters: " + addressText + " port " + port;
        long mask = agent.info().get(ClassPortInfo.CAPABILITY_MASK);
        if (group.equals(CounterGroup.BASIC)) {
            return "Port" + where + " (CapMask: 0x%02X)".formatted(mask);
        }
        if (group.equals(CounterGroup.EXTENDED)) {
            return "Port extended" + where
                    + " (CapMask: 0x%02X CapMask2: 0x%07X)"
                            .formatted(mask, agent.info().get(ClassPortInfo.CAPABILITY_MASK2));
        }
        return group.layout() + (group.equals(CounterGroup.RS_FEC) ? " with RS-FEC Active" : "") + where;
    }

    private <T> void add(String heading, int port, Data<T> data) {
        text.append("# ").append(heading).append('\n');
        List<String> lines = data.dump(false).lines().toList();
        List<Member<T>> members = data.layout().members();
        Json fields = data.json(false);
        List<String> saturated = new ArrayList<>();
        for (int i = 0; i < members.size(); i++) {
            Member<T> member = members.get(i);
            if (isPrinted(data.layout(), member)) {
                text.append(lines.get(i)).append('\n');
            }
            if (!agent.keeps(member)) {
                fields.put(member.name(), null);
            } else if (member instanceof Field<T> field
                    && data.get(field) == field.max()
                    && CounterGroup.ALL.stream()
                            .anyMatch(group -> group.counters(-1).stream().anyMatch(field::equals))) {
                saturated.add(field.name());
            }
        }
        json.add(Json.object()
                .put("attribute", data.layout().name())
                .put("port", port)
                .put("fields", fields)
                .put("saturated", saturated));
    }

    /** Of PortCountersExtended the original prints the first part always, and each of the other two whole or not at all. */
    private boolean isPrinted(Layout<?> layout, Member<?> member) {
        if (!layout.equals(PortCountersExtended.LAYOUT)) {
            return true;
        }
        if (member.offset() >= PortCountersExtended.SYMBOL_ERRORS.offset()) {
            return PmCapability.EXTENDED_ERRORS.in(agent.info());
        }
        return agent.keeps(member)
                || Arrays.stream(Counter.values()).map(Counter::wide).anyMatch(member::equals);
    }

    void print(PrintWriter out, boolean asJson) {
        if (asJson) {
            Json.report()
                    .put("lid", requireNonNull(address.lid()).value())
                    .put("readings", json)
                    .print(out);
        } else {
            out.print(text);
        }
        // What was read must be out before anything is cleared.
        out.flush();
    }
}
