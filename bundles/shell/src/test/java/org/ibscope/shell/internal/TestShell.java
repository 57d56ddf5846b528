package org.ibscope.shell.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.felix.gogo.runtime.CommandProcessorImpl;
import org.ibscope.command.Commands;
import org.ibscope.command.Invocation;
import org.ibscope.command.Streams;
import org.ibscope.command.internal.CommandRunner;

/** The shell without OSGi, with commands that print what the test tells them to. */
final class TestShell implements Commands {
    record Result(int status, String out, String err) {}

    private record Command(boolean hasJson, int status, String output) {}

    /** The arguments of each command that was run. */
    final List<List<String>> calls = new ArrayList<>();

    private final Map<String, Command> commands = new TreeMap<>();
    private final Path folder;

    TestShell(Path folder) {
        this.folder = folder;
    }

    TestShell json(String name, int status, String output) {
        commands.put(name, new Command(true, status, output));
        return this;
    }

    TestShell text(String name, String output) {
        commands.put(name, new Command(false, 0, output));
        return this;
    }

    Result run(String script) {
        return runWith("-c", script);
    }

    Result runWith(String... arguments) {
        CommandProcessorImpl processor = new CommandProcessorImpl();
        GogoBuiltins.providers(processor, this)
                .forEach((target, names) -> names.forEach(name -> processor.addCommand("gogo", target, name)));
        names().forEach(name -> processor.addCommand(GogoCommands.SCOPE, GogoCommands.function(this, name), name));
        ByteArrayOutputStream out = new ByteArrayOutputStream(), err = new ByteArrayOutputStream();
        int status = CommandRunner.run(
                "shell",
                new ShellCommand(processor, this),
                List.of(arguments),
                new Streams(InputStream.nullInputStream(), out, err, folder, false, false),
                name -> null);
        processor.stop();
        return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** What the script prints, with any errors at the end. */
    String output(String script) {
        Result result = run(script);
        return result.out + result.err;
    }

    @Override
    public List<String> names() {
        return List.copyOf(commands.keySet());
    }

    @Override
    public List<String> options(String name) {
        return commands.get(name).hasJson ? List.of("--json") : List.of();
    }

    @Override
    public int run(String name, List<String> arguments, Streams streams) {
        calls.add(arguments);
        new PrintStream(streams.out(), true, UTF_8).print(commands.get(name).output);
        return commands.get(name).status;
    }

    @Override
    public int run(String name, List<String> arguments, Streams streams, Invocation parent) {
        return run(name, arguments, streams);
    }
}
