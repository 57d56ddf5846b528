package org.ibscope.sim.internal;

import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.transport.MadHeader;
import org.jspecify.annotations.Nullable;

/** A request that has reached a port, and the ways to answer it. */
record SimRequest(SimPort arrival, byte[] mad) {
    SimNode node() {
        return arrival.node;
    }

    int method() {
        return (int) MadHeader.METHOD.read(mad);
    }

    int modifier() {
        return (int) MadHeader.MODIFIER.read(mad);
    }

    boolean isFor(Layout<?> layout) {
        return MadHeader.ATTRIBUTE.read(mad) == layout.id();
    }

    /** Whether it sets an attribute that the fault {@code refuse} has named for this node. */
    boolean isRefusedSet() {
        return method() == MadHeader.SET && node().refusedSets.contains((int) MadHeader.ATTRIBUTE.read(mad));
    }

    boolean isIn(MadClass madClass) {
        return madClass.id() == MadClass.SMP.id()
                ? MadHeader.isSmp(mad)
                : MadHeader.CLASS.read(mad) == madClass.id()
                        && (madClass.oui() == 0 || MadHeader.VENDOR_OUI.read(mad) == madClass.oui());
    }

    <T> Data<T> payload(Layout<T> layout) {
        return layout.decode(mad, layout.madClass().dataOffset());
    }

    /** The port that a number means: on an adapter, 0 is the one that the request came in by. Null if there is none. */
    @Nullable
    SimPort port(int number) {
        if (number == 0 && !node().isSwitch()) {
            return arrival;
        }
        return number >= 0 && number < node().ports.length ? node().ports[number] : null;
    }

    byte[] answer(Data<?> data) {
        return answer(0, data);
    }

    byte[] answer(int status, Data<?> data) {
        byte[] reply = refuse(status);
        int offset = data.layout().madClass().dataOffset();
        System.arraycopy(data.bytes(), 0, reply, offset, data.layout().size());
        return reply;
    }

    /** An answer with a status and the request's own data. */
    byte[] refuse(int status) {
        byte[] reply = mad.clone();
        MadHeader.RESPONSE.write(reply, 1);
        MadHeader.METHOD.write(reply, method() == MadHeader.SET ? MadHeader.GET : method());
        MadHeader.STATUS.write(reply, status);
        if (MadHeader.CLASS.read(mad) == MadHeader.DIRECTED_CLASS) {
            MadHeader.DR_DIRECTION.write(reply, 1);
        }
        return reply;
    }
}
