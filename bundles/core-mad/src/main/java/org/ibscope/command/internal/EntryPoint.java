package org.ibscope.command.internal;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.ibscope.caller.Client;
import org.ibscope.caller.CommandEntry;
import org.ibscope.caller.ServiceHost;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Streams;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Where the launcher calls the commands. */
@Component
public final class EntryPoint implements CommandEntry {
    /** The descriptors, not System.out: that swallows errors, and Gogo replaces it. */
    private static final OutputStream OUT = new FileOutputStream(FileDescriptor.out),
            ERR = new FileOutputStream(FileDescriptor.err);

    private final CommandRegistry commands;
    private final BundleContext context;
    private final Map<Class<?>, Supplier<?>> offers = new ConcurrentHashMap<>();

    @Activate
    public EntryPoint(@Reference CommandRegistry commands, BundleContext context) {
        this.commands = commands;
        this.context = context;
    }

    @Override
    public int run(List<String> words) {
        return run(CommandCaller.local(context::getProperty), words);
    }

    @Override
    public int serve(List<String> words, ServiceHost host) {
        try {
            return run(new CommandCaller(context::getProperty, null, host, offers), words);
        } finally {
            // They would keep the classes of a bundle that is being replaced.
            offers.clear();
        }
    }

    @Override
    public int runFor(Client client, List<String> words) {
        return run(new CommandCaller(context::getProperty, client, null, offers), words);
    }

    private int run(CommandCaller caller, List<String> words) {
        // The descriptors that the start script found to be terminals, such as "012".
        String terminals = caller.property("ibscope.terminals").orElse("");
        Client client = caller.client();
        Streams streams = new Streams(
                client == null ? System.in : client.in(),
                client == null ? OUT : client.out(),
                client == null ? ERR : client.err(),
                caller.start(),
                terminals.contains("1"),
                terminals.contains("2"));
        ServiceHost host = caller.host();
        return words.isEmpty()
                ? CommandRunner.runFor(caller, "ibscope", call -> list(call.out()), List.of(), streams)
                : commands.runFor(
                        caller,
                        words.get(0),
                        words.subList(1, words.size()),
                        streams,
                        host == null ? departed -> {} : host::lostCommand);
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
