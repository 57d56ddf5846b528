package org.ibscope.monitor.internal.watch;

import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.ibscope.fabric.OtherSubnets;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.util.InputException;

/**
 * What the user asks of the checks. Their files are read again after each scan, so that an edit takes effect, and
 * when a collector arrives, so that it reads its own.
 */
public final class CheckSettings {
    private final Supplier<Snapshot> read;
    private final BooleanSupplier repeatable;
    private final Consumer<String> note;
    private volatile Snapshot prepared;
    private boolean fresh = true;
    private String lastProblem = "";

    /**
     * @param repeatable false while the files cannot be read again, as a pipe never can
     * @throws InputException if the first reading fails
     */
    public CheckSettings(Supplier<Snapshot> read, BooleanSupplier repeatable, Consumer<String> note) {
        this.read = read;
        this.repeatable = repeatable;
        this.note = note;
        prepared = read.get();
    }

    private CheckSettings(CheckSettings shared, Supplier<OtherSubnets> others) {
        this(() -> shared.readAgain().with(OtherSubnets.class, others.get()), () -> true, shared.note);
    }

    /** The same for one of several subnets. They share the files, since a pipe can be read only once. */
    public CheckSettings among(Supplier<OtherSubnets> others) {
        return new CheckSettings(this, others);
    }

    public Snapshot latest() {
        return prepared;
    }

    /** A file that is half edited must not end the watch, so the last good reading stands in for it. */
    synchronized Snapshot readAgain() {
        if (!fresh && repeatable.getAsBoolean()) {
            try {
                prepared = read.get();
                lastProblem = "";
            } catch (InputException e) {
                String problem = String.valueOf(e.getMessage());
                if (!problem.equals(lastProblem)) {
                    note.accept(problem + "; serve goes on with what it read before");
                }
                lastProblem = problem;
            }
        }
        fresh = false;
        return prepared;
    }
}
