package org.ibscope.command.internal;

import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.ibscope.command.CommandName;
import org.ibscope.command.Commands;
import org.ibscope.command.DiagCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.command.Streams;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceObjects;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Model.CommandSpec;

/** Finds commands on the whiteboard. It takes each for one use and lets go, so that its bundle can be swapped. */
@Component(service = {Commands.class, CommandRegistry.class})
public final class CommandRegistry implements Commands {
    private static final Logger LOG = LoggerFactory.getLogger(CommandRegistry.class);

    private final BundleContext context;

    /** What the list of commands says about one. */
    record Summary(String name, String description, boolean replacesDiagTool, CommandSpec spec) {}

    @Activate
    public CommandRegistry(BundleContext context) {
        this.context = context;
    }

    @Override
    public List<String> names() {
        return List.copyOf(references(null).keySet());
    }

    @Override
    public List<String> options(String name) {
        return use(
                        name,
                        command -> GetoptParser.describe(name, command).getCommandSpec().optionsMap().keySet().stream()
                                .sorted()
                                .toList())
                .orElse(List.of());
    }

    List<Summary> summaries() {
        return names().stream()
                .flatMap(name -> use(name, command -> summary(name, command)).stream())
                .toList();
    }

    private static Summary summary(String name, IbCommand command) {
        CommandSpec spec = GetoptParser.describe(name, command).getCommandSpec();
        String[] description = spec.usageMessage().description();
        // The counterparts of scripts have no common options, but like the rest they take help for bad usage.
        return new Summary(
                name,
                description.length == 0 ? "" : description[0],
                command instanceof DiagCommand || spec.exitCodeOnUsageHelp() != 0,
                spec);
    }

    @Override
    public int run(String name, List<String> arguments, Streams streams) {
        return runFor(CommandCaller.local(context::getProperty), name, arguments, streams, departed -> {});
    }

    @Override
    public int run(String name, List<String> arguments, Streams streams, Invocation parent) {
        return parent instanceof CommandRun outer
                ? runFor(outer.caller, name, arguments, streams, departed -> {})
                : run(name, arguments, streams);
    }

    /** @param absent is told true if the command's service went while it ran, and false if it could not be had */
    int runFor(CommandCaller caller, String name, List<String> arguments, Streams streams, Consumer<Boolean> absent) {
        CommandRun messages = new CommandRun("ibscope", List.of(), streams, caller);
        ServiceReference<IbCommand> reference = reference(name);
        if (reference == null) {
            messages.warn("there is no command " + Text.quote(name)
                    + messages.setting("provider." + name)
                            .map(hint -> " here: " + hint)
                            .orElse("; ibscope --help lists those present"));
            absent.accept(false);
            return IbCommand.BAD_INPUT;
        }
        ServiceRemovalGuard departure = new ServiceRemovalGuard(reference);
        context.addServiceListener(departure);
        Optional<Integer> status;
        boolean departed;
        try {
            status = use(name, command -> CommandRunner.runFor(caller, name, command, arguments, streams));
        } finally {
            departed = departure.end();
            try {
                context.removeServiceListener(departure);
            } catch (IllegalStateException frameworkStopped) {
                // That removed it.
            }
        }
        if (departed || status.isEmpty()) {
            absent.accept(departed);
        }
        if (status.isEmpty() || (departed && status.orElseThrow() > IbCommand.FINDINGS)) {
            messages.warn(name
                    + (departed
                            ? " ended because its bundle, or one that it needs, was stopped or replaced"
                            : " could not start; ibscope bundles says why"));
            return IbCommand.INCOMPLETE;
        }
        return status.orElseThrow();
    }

    private <R> Optional<R> use(String name, Function<IbCommand, R> action) {
        ServiceReference<IbCommand> reference = reference(name);
        ServiceObjects<IbCommand> instances = reference == null ? null : context.getServiceObjects(reference);
        IbCommand command = instances == null ? null : instances.getService();
        if (instances == null || command == null) {
            return Optional.empty();
        }
        try {
            return Optional.of(action.apply(command));
        } catch (RuntimeException | Error e) {
            LOG.warn("The command {} is unusable: {}", name, e.toString());
            return Optional.empty();
        } finally {
            try {
                instances.ungetService(command);
            } catch (IllegalStateException | IllegalArgumentException alreadyReleased) {
                // Its bundle, or the framework, stopped while it ran.
            }
        }
    }

    /** Of two commands with one name, the one that OSGi ranks higher. */
    private SortedMap<String, ServiceReference<IbCommand>> references(@Nullable String filter) {
        SortedMap<String, ServiceReference<IbCommand>> byName = new TreeMap<>();
        try {
            for (ServiceReference<IbCommand> reference : context.getServiceReferences(IbCommand.class, filter)) {
                if (reference.getProperty(CommandName.PROPERTY) instanceof String name) {
                    byName.merge(name, reference, (a, b) -> a.compareTo(b) > 0 ? a : b);
                }
            }
        } catch (InvalidSyntaxException e) {
            throw new IllegalStateException(e);
        }
        return byName;
    }

    /** Asks for that name alone, since the framework checks each service that it lists. */
    private @Nullable ServiceReference<IbCommand> reference(String name) {
        return references("(" + CommandName.PROPERTY + "=" + name.replaceAll("[\\\\()*]", "\\\\$0") + ")")
                .get(name);
    }
}
