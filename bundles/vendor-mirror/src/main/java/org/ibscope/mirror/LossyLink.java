package org.ibscope.mirror;

import java.util.List;
import org.ibscope.mad.Lid;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;

/** One virtual lane of one direction of a link, as it was read. */
public record LossyLink(End sender, End receiver, int lane) {
    /** One end of the link, with its Lossy attribute as it was read. */
    public record End(Lid lid, int port, Data<Lossy> state) {}

    /** Makes the lane lossy. The receiver goes first: a sender that ignores credits would overrun a lossless buffer. */
    public Plan turnOn() {
        return step(receiver, Lossy.IGNORE_BUFFER, true).then(step(sender, Lossy.IGNORE_CREDIT, true));
    }

    /** Makes the lane lossless. The sender goes first, so that it never ignores the credits of a lossless receiver. */
    public Plan turnOff() {
        return step(sender, Lossy.IGNORE_CREDIT, false).then(step(receiver, Lossy.IGNORE_BUFFER, false));
    }

    private Plan step(End end, Field<Lossy> mask, boolean on) {
        long others = end.state.get(mask) & ~(1L << lane);
        Data<Lossy> wanted = end.state.toBuilder()
                .set(mask, on ? others | 1L << lane : others)
                .build();
        return new Plan(
                wanted.equals(end.state) ? List.of() : List.of(new Write<>(end.lid, end.port, end.state, wanted)));
    }
}
