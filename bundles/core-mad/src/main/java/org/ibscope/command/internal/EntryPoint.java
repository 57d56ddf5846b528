package org.ibscope.command.internal;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToIntBiFunction;
import java.util.function.UnaryOperator;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Streams;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * What the launcher calls with a command's name and arguments, or with none for the list of commands. The service has
 * JDK types because the launcher cannot see the classes of bundles.
 *
 * <p>For a client of the service, the map holds {@code in}, {@code out}, {@code err}, {@code directory}, {@code
 * settings}, {@code files} and {@code secrets}: the parts of a {@link CommandCaller.Remote}. It may hold {@code absent}, which
 * is as for {@link CommandRegistry#runFor}.
 */
@Component(service = ToIntBiFunction.class, property = "ibscope.entry=true")
public final class EntryPoint implements ToIntBiFunction<List<String>, Map<String, Object>> {
    /** The descriptors, not System.out: that swallows errors, and Gogo replaces it. */
    private static final OutputStream OUT = new FileOutputStream(FileDescriptor.out),
            ERR = new FileOutputStream(FileDescriptor.err);

    private final CommandRegistry commands;
    private final BundleContext context;

    @Activate
    public EntryPoint(@Reference CommandRegistry commands, BundleContext context) {
        this.commands = commands;
        this.context = context;
    }

    @SuppressWarnings("unchecked") // The launcher keeps to the types.
    private static <T> T part(Map<String, Object> parts, String name, T fallback) {
        return (T) parts.getOrDefault(name, fallback);
    }

    @Override
    public int applyAsInt(List<String> words, Map<String, Object> parts) {
        InputStream in = part(parts, "in", System.in);
        Path directory = part(parts, "directory", Path.of("").toAbsolutePath());
        Map<String, String> settings = part(parts, "settings", Map.of());
        CommandCaller caller = parts.containsKey("in")
                ? new CommandCaller.Remote(
                        name -> settings.containsKey(name) ? settings.get(name) : context.getProperty(name),
                        directory,
                        part(parts, "files", UnaryOperator.identity()),
                        part(parts, "secrets", prompt -> Optional.empty()),
                        in)
                : new CommandCaller.Local(context::getProperty);
        // The descriptors that the start script found to be terminals, such as "012".
        String terminals = Objects.toString(caller.property("ibscope.terminals"), "");
        Streams streams = new Streams(
                in,
                part(parts, "out", OUT),
                part(parts, "err", ERR),
                directory,
                terminals.contains("1"),
                terminals.contains("2"));
        if (!words.isEmpty()) {
            return commands.runFor(
                    caller,
                    words.get(0),
                    words.subList(1, words.size()),
                    streams,
                    part(parts, "absent", departed -> {}));
        }
        return CommandRunner.runFor(caller, "ibscope", call -> list(call.out()), List.of(), streams);
    }

    private int list(PrintWriter out) {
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
