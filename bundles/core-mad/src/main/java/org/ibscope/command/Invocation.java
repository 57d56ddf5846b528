package org.ibscope.command;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.osgi.annotation.versioning.ProviderType;

/** One run of a command. A command uses these streams and this directory, never the process's. */
@ProviderType
public interface Invocation {
    /** The raw streams, for a command that reads its input or hands them on. */
    Streams streams();

    /** Standard output. A write that fails ends the command. */
    PrintWriter out();

    /** Writes a line to standard error, behind the command's name. */
    void warn(String message);

    /** Shows how far a long job is, on a terminal only. Cheap to call often; the next output clears it. */
    void progress(Supplier<String> status);

    /**
     * A path from the command line, against the caller's working directory. An option of the type Path gets the same.
     * In the service it belongs to the client's file system, so open it with {@link java.nio.file.Files}, and do not
     * make a new path of its text.
     */
    Path path(String text);

    /** What was given before the command's name, or configured: the framework property {@code ibscope.NAME}. */
    Optional<String> setting(String name);

    /** The same for a setting that names a file or a folder. */
    Optional<Path> fileSetting(String name);

    /** The caller's environment, for a program that the command starts. */
    Map<String, String> environment();

    ServiceSettings service();

    /** Asks for a key without showing it. Empty if there is no terminal to ask on. */
    Optional<String> askSecret(String prompt);

    /** Asks a question to which anything but y or yes means no. Empty if there is no terminal to ask on. */
    Optional<Boolean> askYesNo(String question);

    /** The command and its arguments, for a log. It has *** in place of what was {@linkplain #conceal concealed}. */
    String commandLine();

    /** Marks the text of an argument as a key. */
    void conceal(String text);
}
