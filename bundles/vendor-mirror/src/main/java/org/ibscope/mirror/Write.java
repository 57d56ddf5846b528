package org.ibscope.mirror;

import java.util.List;
import org.ibscope.mad.Address;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Request;
import org.ibscope.mad.layout.Data;
import org.ibscope.util.IbException;

/** One Set, with what it replaces. */
public record Write<T>(Lid lid, int modifier, Data<T> before, Data<T> after) {
    /** The fields that it changes, as {@code NAME 0x00 -> 0x01}. */
    public List<String> changes() {
        return after.layout().members().stream()
                .filter(field -> !before.text(field).equals(after.text(field)))
                .map(field -> field.name() + " " + before.text(field) + " -> " + after.text(field))
                .toList();
    }

    void apply(MadSession session) {
        put(session, after);
    }

    /**
     * Puts back the old value. It reads the device first, because a write that seemed to fail may have taken effect.
     */
    void undo(MadSession session) {
        if (!same(read(session), before)) {
            put(session, before);
        }
    }

    private void put(MadSession session, Data<T> value) {
        session.write(Request.set(Address.of(lid), value, modifier), found -> same(found, value));
        if (!same(read(session), value)) {
            throw new IbException(this + " reads back with a different value than was written");
        }
    }

    private Data<T> read(MadSession session) {
        return session.get(Address.of(lid), after.layout(), modifier);
    }

    /** Compares only the named fields, because a device may change reserved bits. */
    private static <T> boolean same(Data<T> one, Data<T> other) {
        return one.dump(true).equals(other.dump(true));
    }

    @Override
    public String toString() {
        return after.layout().name() + " of LID " + lid + (modifier == 0 ? "" : " port " + modifier);
    }
}
