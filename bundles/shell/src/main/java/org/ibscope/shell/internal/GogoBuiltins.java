package org.ibscope.shell.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.felix.gogo.jline.Builtin;
import org.apache.felix.gogo.jline.Converters;
import org.apache.felix.gogo.jline.Procedural;
import org.apache.felix.service.command.CommandProcessor;
import org.apache.felix.service.command.Converter;
import org.ibscope.command.Commands;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Registers grep, each and the like. Gogo's jline bundle is not started for that, because it would open a console. */
@Component(
        immediate = true,
        service = {})
public final class GogoBuiltins {
    private static final List<String> POSIX =
            List.of("cat", "cd", "date", "echo", "grep", "head", "ls", "pwd", "sleep", "sort", "tail", "wc");
    private static final List<String> PROCEDURAL =
            List.of("break", "continue", "each", "if", "not", "throw", "try", "until", "while");
    private static final List<String> OTHERS = List.of("format", "history", "set", "type");

    private final List<ServiceRegistration<?>> registrations = new ArrayList<>();

    @Activate
    public GogoBuiltins(BundleContext context, @Reference CommandProcessor processor, @Reference Commands commands) {
        // Turns the number in "update 12" into a bundle.
        registrations.add(context.registerService(Converter.class, new Converters(context), null));
        providers(processor, commands).forEach((target, names) -> registrations.add(register(context, target, names)));
    }

    /** Each object that implements built-ins, with their names. */
    static Map<Object, List<String>> providers(CommandProcessor processor, Commands commands) {
        return Map.of(
                new PosixBuiltins(processor), POSIX,
                new Procedural(), PROCEDURAL,
                new Builtin(), OTHERS,
                new ReportFunction(commands), List.of(ReportFunction.NAME));
    }

    static List<String> names() {
        return Stream.of(POSIX, PROCEDURAL, OTHERS, List.of(ReportFunction.NAME))
                .flatMap(List::stream)
                .sorted()
                .toList();
    }

    private static ServiceRegistration<Object> register(BundleContext context, Object target, List<String> names) {
        return context.registerService(
                Object.class,
                target,
                FrameworkUtil.asDictionary(Map.of(
                        CommandProcessor.COMMAND_SCOPE,
                        "gogo",
                        CommandProcessor.COMMAND_FUNCTION,
                        names.toArray(String[]::new))));
    }

    @Deactivate
    void deactivate() {
        registrations.forEach(ServiceRegistration::unregister);
    }
}
