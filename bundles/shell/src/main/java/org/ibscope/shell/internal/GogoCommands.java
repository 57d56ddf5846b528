package org.ibscope.shell.internal;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.felix.service.command.CommandProcessor;
import org.apache.felix.service.command.CommandSession;
import org.apache.felix.service.command.Function;
import org.apache.felix.service.command.Process;
import org.ibscope.command.CommandName;
import org.ibscope.command.Commands;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Streams;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Keeps a Gogo command in scope {@code ib} for each command service. It holds only names, so that a bundle can be replaced. */
@Component(
        immediate = true,
        service = {})
public final class GogoCommands {
    static final String SCOPE = "ib";

    private final BundleContext context;
    private final Commands commands;
    private final Map<ServiceReference<IbCommand>, ServiceRegistration<Function>> registrations =
            new ConcurrentHashMap<>();

    @Activate
    public GogoCommands(BundleContext context, @Reference Commands commands) {
        this.context = context;
        this.commands = commands;
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addCommand(ServiceReference<IbCommand> command) {
        // A Function gets its arguments as typed; a method would get 007 as the number 7.
        if (command.getProperty(CommandName.PROPERTY) instanceof String name && !name.equals(ShellCommand.NAME)) {
            Function function = function(commands, name);
            registrations.put(
                    command,
                    context.registerService(
                            Function.class,
                            function,
                            FrameworkUtil.asDictionary(Map.of(
                                    CommandProcessor.COMMAND_SCOPE, SCOPE, CommandProcessor.COMMAND_FUNCTION, name))));
        }
    }

    void removeCommand(ServiceReference<IbCommand> command) {
        ServiceRegistration<Function> registration = registrations.remove(command);
        if (registration != null) {
            registration.unregister();
        }
    }

    static Function function(Commands commands, String name) {
        return (session, arguments) -> run(commands, name, session, arguments);
    }

    private static @Nullable Object run(
            Commands commands, String name, CommandSession session, List<Object> arguments) {
        Process process = Process.Utils.current();
        ShellSession shell = ShellSession.of(session);
        Streams outer = shell == null ? null : shell.call().streams();
        Streams streams = new Streams(
                process.in(),
                process.isTty(1) ? process.out() : new RedirectedOutput(process.out()),
                process.err(),
                session.currentDir(),
                outer != null && outer.outIsTerminal() && process.isTty(1),
                outer != null && outer.errIsTerminal() && process.isTty(2));
        List<String> words = arguments.stream().map(String::valueOf).toList();
        process.error(ShellSession.runCommand(session, commands, name, words, streams));
        return null;
    }
}
