package org.ibscope.sa.internal.command;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.layout.BytesField;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.Member;
import org.ibscope.mad.sa.PathRecord;
import org.ibscope.sa.SubnetAdmin;
import org.ibscope.util.InputException;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;

/** A query as the command line gives it. All of it is read before anything is sent; only names are looked up later. */
final class Filter<T> {
    /** Fields that the SA does not match by equality: any LID of a port finds it, and the others steer the query. */
    private static final Pattern NOT_EQUALITY =
            Pattern.compile("(EndPort|From|To)?LID|Lid|Options|(MTU|Rate|PacketLifeTime)(Selector)?");

    private final Layout<T> layout;
    private final Data.Builder<T> match;
    private final Map<Field<T>, String> names = new LinkedHashMap<>();
    private final Set<Member<T>> conditions = new HashSet<>();
    private final List<Member<T>> rechecked = new ArrayList<>();

    Filter(Layout<T> layout) {
        this.layout = layout;
        this.match = layout.builder();
    }

    /** Reads an operand such as {@code 3/1/2}. A part may be left empty. */
    void operand(String text, List<Member<T>> fields) {
        String[] parts = text.split("/", -1);
        if (parts.length > fields.size()) {
            throw new InputException(Text.quote(text) + " has more parts than "
                    + fields.stream().map(Member::name).collect(Collectors.joining("/")));
        }
        for (int i = 0; i < parts.length; i++) {
            if (i == 0 && fields.get(0) instanceof Field<T> lid) {
                lid(lid, parts[0]);
            } else if (!parts[i].isEmpty()) {
                set(fields.get(i), parts[i]);
            }
        }
    }

    /** A LID, or a name. */
    void lid(Field<T> field, String text) {
        if (text.isEmpty()) {
            return;
        }
        refuseSecondValue(field);
        if (Lid.isName(text)) {
            names.put(field, text);
        } else {
            match.set(field, Numbers.parse(field.name(), text, 1, field.max()));
        }
    }

    private void refuseSecondValue(Member<T> member) {
        if (conditions.contains(member)) {
            throw new InputException(member.name() + " is given twice, once by --where");
        }
    }

    void set(Member<T> member, String text) {
        refuseSecondValue(member);
        if (member instanceof Field<T> field) {
            match.set(
                    field,
                    field.width() == Long.SIZE
                            ? Numbers.parse(field.name(), text)
                            : Numbers.parse(field.name(), text, 0, field.max()));
        } else if (member instanceof BytesField<T> field) {
            match.set(field, field.parse(text));
        }
    }

    /** Reads {@code FIELD=VALUE}. */
    void where(String condition) {
        String[] parts = condition.split("=", 2);
        Member<T> member = layout.member(parts[0].strip())
                .filter(field -> field.componentMask() != 0 && parts.length == 2)
                .orElseThrow(() ->
                        new InputException("--where " + Text.quote(parts[0]) + ": expected FIELD=VALUE, with one of "
                                + layout.members().stream()
                                        .filter(field -> field.componentMask() != 0)
                                        .map(Member::name)
                                        .collect(Collectors.joining(", "))));
        set(member, parts[1]);
        conditions.add(member);
        // An SA may ignore a mask bit in silence. A path is made to order, so its fields are wishes rather than keys.
        if (!layout.equals(PathRecord.LAYOUT)
                && !member.isSecret()
                && !NOT_EQUALITY.matcher(member.name()).matches()) {
            rechecked.add(member);
        }
    }

    List<Data<T>> run(SubnetAdmin sa, MadSession session, int modifier, ToIntFunction<String> lidOfName) {
        names.forEach((field, name) -> match.set(field, lidOfName.applyAsInt(name)));
        Data<T> wanted = match.build();
        return sa.table(session, match, modifier).stream()
                .filter(record ->
                        rechecked.stream().allMatch(field -> record.text(field).equals(wanted.text(field))))
                .toList();
    }
}
