package org.ibscope.shell.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.felix.gogo.runtime.CommandNotFoundException;
import org.apache.felix.service.command.CommandSession;
import org.apache.felix.service.command.Function;
import org.apache.felix.service.command.Process;
import org.ibscope.command.Commands;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Streams;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.JsonInput;
import org.ibscope.util.UserFiles;
import org.jspecify.annotations.Nullable;

/** The built-in {@code report}: runs a command with {@code --json}, and returns what it prints as maps and lists. */
final class ReportFunction implements Function {
    static final String NAME = "report";

    private static final String USAGE = """
            Usage: report COMMAND [ARGUMENT...]
                   report < FILE
            Return a command's JSON as maps and lists, and set $reportStatus to its exit status.
            The report on the history is ib:report.
            """;

    private final Commands commands;

    ReportFunction(Commands commands) {
        this.commands = commands;
    }

    @Override
    public @Nullable Object execute(CommandSession session, List<Object> arguments) throws Exception {
        Process process = Process.Utils.current();
        List<String> words =
                new ArrayList<>(arguments.stream().map(String::valueOf).toList());
        if (words.isEmpty() && !process.isTty(0)) {
            return ReportParser.json("the input of report", UserFiles.text(UserFiles.read("the input", process.in())));
        }
        if (words.isEmpty()) {
            throw new InputException("report needs a command, as in: r = (report check)");
        }
        if (words.get(0).equals("--help")) {
            process.out().print(USAGE);
            return null;
        }
        if (words.get(0).startsWith("-") && session.get(GogoCommands.SCOPE + ":" + NAME) instanceof Function command) {
            return command.execute(session, arguments);
        }
        String name = ShellSession.bare(words.remove(0));
        if (name.equals(ShellCommand.NAME) || !commands.names().contains(name)) {
            throw new CommandNotFoundException(name);
        }
        boolean hasJson = commands.options(name).contains("--json");
        if (hasJson && !words.contains("--json")) {
            words.add(0, "--json");
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Streams streams = new Streams(process.in(), out, process.err(), session.currentDir(), false, false);
        // The status is not passed to Gogo, which would drop the result of a command that has findings.
        int status = ShellSession.runCommand(session, commands, name, words, streams);
        session.put("reportStatus", (long) status);
        String text = out.toString(UTF_8);
        if (hasJson && JsonInput.isObject(text)) {
            return ReportParser.json("the output of " + name, text);
        }
        if (text.isEmpty() && status != IbCommand.CLEAN) {
            throw new IbException(name + " gave no report, and exited with status " + status);
        }
        return ReportParser.lines(text);
    }
}
