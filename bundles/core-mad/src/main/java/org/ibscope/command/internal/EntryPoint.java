package org.ibscope.command.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.ToIntFunction;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Streams;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * What the launcher calls with a command's name and arguments, or with none for the list of commands. The service has
 * a JDK type because the launcher cannot see the classes of bundles.
 */
@Component(service = ToIntFunction.class, property = "ibscope.entry=true")
public final class EntryPoint implements ToIntFunction<List<String>> {
    private final CommandRegistry commands;
    /** The descriptors that the start script found to be terminals, such as "012". */
    private final String terminals;

    @Activate
    public EntryPoint(@Reference CommandRegistry commands, BundleContext context) {
        this.commands = commands;
        this.terminals = Objects.toString(context.getProperty("ibscope.terminals"), "");
    }

    @Override
    public int applyAsInt(List<String> words) {
        // The descriptors, not System.out: that swallows errors, and Gogo replaces it.
        Streams streams = new Streams(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                Path.of("").toAbsolutePath(),
                terminals.contains("1"),
                terminals.contains("2"));
        if (!words.isEmpty()) {
            return commands.run(words.get(0), words.subList(1, words.size()), streams);
        }
        PrintStream out = new PrintStream(streams.out(), true, UTF_8);
        List<CommandRegistry.Summary> all = commands.summaries();
        for (boolean diag : List.of(false, true)) {
            out.print(
                    diag
                            ? "\nIn place of infiniband-diags (also in compat/, under their own names):\n"
                            : "\nCommands:\n");
            all.stream()
                    .filter(command -> command.replacesDiagTool() == diag)
                    .forEach(command -> out.printf("  %-16s %s\n", command.name(), command.description()));
        }
        return IbCommand.CLEAN;
    }
}
