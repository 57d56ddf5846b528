package org.ibscope.mirror;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.ibscope.mad.MadSession;
import org.ibscope.util.IbException;

/** Writes in the order in which they are safe. They take effect together or not at all. */
public record Plan(List<Write<?>> writes) {
    public Plan {
        writes = List.copyOf(writes);
    }

    public Plan then(Plan next) {
        return new Plan(Stream.concat(writes.stream(), next.writes.stream()).toList());
    }

    /**
     * Makes each write and reads it back. After a failure or an interrupt it puts back what was there, last first.
     *
     * @throws IbException that says what failed, and what could not be put back
     */
    public void apply(MadSession session) {
        Deque<Write<?>> begun = new ArrayDeque<>();
        try {
            for (Write<?> write : writes) {
                begun.push(write);
                write.apply(session);
            }
        } catch (IbException failure) {
            // The interrupt flag is cleared, or it would also abort the writes of the rollback.
            boolean interrupted = Thread.interrupted();
            List<String> left = undo(session, begun);
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
            throw new IbException(
                    "Could not set " + begun.getFirst() + ": " + failure.getMessage() + ". "
                            + (left.isEmpty()
                                    ? "The earlier settings are in place."
                                    : "Not put back: " + String.join("; ", left)),
                    failure);
        }
    }

    private static List<String> undo(MadSession session, Deque<Write<?>> begun) {
        List<String> left = new ArrayList<>();
        boolean linkStuck = false;
        for (Write<?> write : begun) {
            boolean isLossy = write.after().layout().equals(Lossy.LAYOUT);
            String what = write + " (" + String.join(", ", write.changes()) + "): ";
            if (isLossy && linkStuck) {
                left.add(what + "left on purpose, since changing this end alone could overrun a buffer");
                continue;
            }
            try {
                write.undo(session);
            } catch (IbException e) {
                left.add(what + e.getMessage());
                linkStuck |= isLossy;
            }
        }
        return left;
    }
}
