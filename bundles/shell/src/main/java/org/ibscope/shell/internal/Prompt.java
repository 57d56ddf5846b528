package org.ibscope.shell.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import org.apache.felix.gogo.jline.Shell;
import org.apache.felix.service.command.CommandProcessor;
import org.apache.felix.service.command.Job;
import org.ibscope.command.Commands;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.util.IbException;
import org.jline.builtins.Completers;
import org.jline.reader.Candidate;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** The interactive shell, with completion and history. */
final class Prompt {
    /** A line that gives a key is kept out of the history file. */
    private static final String SECRET_LINES =
            "* -y*:* --m_*:* --smkey*:* mkey *:* vskey *:*ibcc* -c*:*ibcc* --cc*:*ibccconfig* CK *:*ibccconfig* ck *:*ibccconfig* ?ongestion?ey*";

    private final Commands commands;
    private final Invocation call;

    Prompt(Commands commands, Invocation call) {
        this.commands = commands;
        this.call = call;
    }

    int run(CommandProcessor processor) {
        try (Terminal terminal = TerminalBuilder.builder()
                        .name("ibscope")
                        .system(true)
                        .encoding(UTF_8)
                        .nativeSignals(true)
                        .signalHandler(Terminal.SignalHandler.SIG_IGN)
                        .dumb(true)
                        .build();
                ShellSession shell = new ShellSession(
                        processor, commands, call, terminal.input(), terminal.output(), terminal.output())) {
            LineReader reader = LineReaderBuilder.builder()
                    .terminal(terminal)
                    .parser(new org.apache.felix.gogo.jline.Parser())
                    .completer((unused, line, candidates) -> complete(shell, unused, line, candidates))
                    .variable(LineReader.HISTORY_IGNORE, SECRET_LINES)
                    .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                    .option(LineReader.Option.AUTO_FRESH_LINE, true)
                    .build();
            historyFile().ifPresent(file -> reader.setVariable(LineReader.HISTORY_FILE, file));
            shell.gogo().put(Shell.VAR_TERMINAL, terminal);
            shell.gogo().put(Shell.VAR_READER, reader);
            terminal.handle(
                    Terminal.Signal.INT,
                    signal -> Optional.ofNullable(shell.gogo().foregroundJob()).ifPresent(Job::interrupt));
            terminal.writer()
                    .println("ibscope " + call.setting("version").orElse("")
                            + ". Tab completes, help lists the commands, Ctrl-D ends.");
            while (!shell.hasExited()) {
                try {
                    shell.run(reader.readLine("ib> "), line -> "");
                    shell.awaitCommands();
                } catch (UserInterruptException e) {
                    // Ctrl-C drops the line.
                } catch (EndOfFileException e) {
                    return IbCommand.CLEAN;
                }
            }
            return shell.status();
        } catch (IOException e) {
            throw new IbException("cannot use the terminal: " + e.getMessage(), e);
        }
    }

    private Optional<Path> historyFile() {
        return call.setting("state").map(Path::of).map(folder -> {
            try {
                Files.createDirectories(folder);
                Path file = folder.resolve("history");
                Files.write(file, new byte[0], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
                return file;
            } catch (IOException e) {
                call.warn("cannot write to " + folder + ", so history is not kept; IBSCOPE_STATE names another folder");
                return null;
            }
        });
    }

    private void complete(ShellSession shell, LineReader reader, ParsedLine line, List<Candidate> candidates) {
        if (line.wordIndex() == 0) {
            shell.commandNames()
                    .map(name -> line.word().contains(":") ? name : name.substring(name.indexOf(':') + 1))
                    .distinct()
                    .map(Candidate::new)
                    .forEach(candidates::add);
        } else if (line.word().startsWith("-")) {
            commands.options(ShellSession.bare(line.words().get(0))).stream()
                    .map(Candidate::new)
                    .forEach(candidates::add);
        } else {
            new Completers.FilesCompleter(shell.gogo().currentDir()).complete(reader, line, candidates);
        }
    }
}
