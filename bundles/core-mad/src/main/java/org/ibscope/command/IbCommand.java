package org.ibscope.command;

import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.osgi.annotation.versioning.ConsumerType;
import picocli.CommandLine.Model.CommandSpec;

/**
 * A command. Annotate its class for picocli and with {@link CommandName}, and register it as a component of prototype
 * scope: each run then gets a fresh instance, with its options already set.
 */
@ConsumerType
public interface IbCommand {
    /** Exit status: nothing is wrong. */
    int CLEAN = 0;
    /** Exit status: there are findings of severity warning or error. */
    int FINDINGS = 1;
    /** Exit status: bad usage or input. */
    int BAD_INPUT = 2;
    /** Exit status: part of the fabric could not be read. It wins over {@link #FINDINGS}. */
    int INCOMPLETE = 3;

    /** Returns the exit status, or throws an IbException, whose message goes to standard error. */
    int run(Invocation call);

    /** Adds options that annotations cannot declare. */
    default void declare(CommandSpec spec) {}

    /** The exit status when {@link #run} throws. */
    default int failureStatus(IbException failure) {
        return failure instanceof InputException ? BAD_INPUT : INCOMPLETE;
    }
}
