package org.ibscope.shell.internal;

import java.util.Objects;
import org.apache.felix.service.command.CommandProcessor;
import org.ibscope.command.CommandName;
import org.ibscope.command.Commands;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.command.Streams;
import org.ibscope.util.InputException;
import org.ibscope.util.UserFiles;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE)
@CommandName(ShellCommand.NAME)
@Command(
        description = {
            "Run many commands in the Gogo shell, so that Java starts only once.",
            "Each command is there as ib:NAME. A script exits with the highest status of its commands."
        })
public final class ShellCommand implements IbCommand {
    static final String NAME = "shell";

    private final CommandProcessor processor;
    private final Commands commands;

    @Option(
            names = {"-c", "--command"},
            paramLabel = "LINE",
            description = "Run this, with ; between commands.")
    private @Nullable String line;

    @Parameters(
            arity = "0..1",
            paramLabel = "SCRIPT",
            description = "Run this file. Without one: a prompt, or what standard input holds.")
    private @Nullable String script;

    @Activate
    public ShellCommand(@Reference CommandProcessor processor, @Reference Commands commands) {
        this.processor = processor;
        this.commands = commands;
    }

    @Override
    public int run(Invocation call) {
        if (line != null && script != null) {
            throw new InputException("give either -c or a script, not both");
        }
        if (line == null
                && script == null
                && call.setting("terminals").orElse("").startsWith("01")) {
            return new Prompt(commands, call).run(processor);
        }
        String program = line != null
                ? line
                : UserFiles.text(
                        script != null
                                ? UserFiles.read(call.path(script))
                                : UserFiles.read(
                                        "standard input", call.streams().in()));
        Streams streams = call.streams();
        try (ShellSession shell = new ShellSession(
                processor, commands, call, streams.in(), streams.out(), new ErrorStreamFilter(streams.err()))) {
            shell.run(
                    program.replaceAll("\r\n?", "\n"),
                    number -> line != null
                            ? ""
                            : Objects.requireNonNullElse(script, "standard input") + ", line " + number + ": ");
            shell.awaitCommands();
            return shell.status();
        }
    }
}
