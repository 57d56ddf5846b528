package org.ibscope.sim.internal;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ibscope.mad.Gid;
import org.ibscope.mad.layout.BytesField;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.Member;
import org.ibscope.mad.transport.MadHeader;

/** An SA query's record and component mask. */
final class SaMatcher<T> {
    private final SimFabric fabric;
    private final SimSubnet subnet;
    private final Data<T> wanted;
    private final long mask;
    private final Set<Member<T>> settled = new HashSet<>();
    private final List<Predicate<Data<T>>> conditions = new ArrayList<>();

    SaMatcher(SimFabric fabric, SimRequest query, Layout<T> layout) {
        this.fabric = fabric;
        subnet = fabric.subnetOf(query.arrival());
        wanted = query.payload(layout);
        mask = MadHeader.SA_COMPONENT_MASK.read(query.mad());
    }

    boolean has(Member<T> field) {
        return (mask & field.componentMask()) != 0;
    }

    /** Returns a field's value, or 0 if the mask leaves it out. The caller then matches that field itself. */
    long take(Field<T> field) {
        settled.add(field);
        return has(field) ? wanted.get(field) : 0;
    }

    /** The port that has the LID in this field, as any of its LIDs. All ports if the mask leaves the field out. */
    List<SimPort> ports(Field<T> lid) {
        SimPort owner = subnet.owner((int) take(lid));
        return has(lid)
                ? Stream.ofNullable(owner)
                        .filter(port -> !port.node.dead && fabric.entry(port) != null)
                        .toList()
                : fabric.endPorts(subnet).toList();
    }

    /** The ports that match both a LID field and a GID field. */
    List<SimPort> ports(Field<T> lid, BytesField<T> gid) {
        return ports(lid).stream()
                .filter(port -> !has(gid) || port.gid().equals(Gid.of(wanted.get(gid))))
                .toList();
    }

    void require(Predicate<Data<T>> condition) {
        conditions.add(condition);
    }

    /** Matches a field as its selector says: greater, less or equal. {@code scale} turns its codes into amounts. */
    void select(Field<T> selector, Field<T> field, LongToDoubleFunction scale) {
        long given = take(selector);
        long how = has(selector) ? given : Selectors.EXACTLY;
        long value = take(field);
        require(record -> !has(field)
                || Selectors.accepts(how, scale.applyAsDouble(value), scale.applyAsDouble(record.get(field))));
    }

    List<Data<T>> filter(Stream<Data<T>> records) {
        List<Member<T>> compared = wanted.layout().members().stream()
                .filter(field -> has(field) && !settled.contains(field))
                .toList();
        return records.filter(record ->
                        compared.stream().allMatch(field -> record.text(field).equals(wanted.text(field)))
                                && conditions.stream().allMatch(condition -> condition.test(record)))
                .toList();
    }
}
