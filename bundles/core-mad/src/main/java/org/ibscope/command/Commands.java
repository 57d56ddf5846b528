package org.ibscope.command;

import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** Runs the commands that are registered now. */
@ProviderType
public interface Commands {
    /** Their names, sorted. */
    List<String> names();

    /** A command's options, for completion. Empty if there is no such command. */
    List<String> options(String name);

    /** Runs a command on the calling thread, which an interrupt stops, and returns its exit status. */
    int run(String name, List<String> arguments, Streams streams);

    /** Runs a command on behalf of another, for the same caller: with its settings, its files and its terminal. */
    int run(String name, List<String> arguments, Streams streams, Invocation parent);
}
