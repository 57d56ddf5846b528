package org.ibscope.shell.internal;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.felix.gogo.jline.Posix;
import org.apache.felix.service.command.CommandProcessor;
import org.apache.felix.service.command.CommandSession;
import org.apache.felix.service.command.Process;
import org.ibscope.command.IbCommand;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.jline.builtins.Options;
import org.jspecify.annotations.Nullable;

/** Gogo's echo, head and the like, corrected where they differ from what a user of a Unix shell expects. */
public final class PosixBuiltins extends Posix {
    private static final Set<String> ECHO_OPTIONS = Set.of("-n", "--", "--help", "-?");

    PosixBuiltins(CommandProcessor processor) {
        super(processor);
    }

    /** Gogo would print the name of the exception. */
    @Override
    protected @Nullable Object run(CommandSession session, Process process, String[] argv) throws Exception {
        try {
            return super.run(session, process, argv);
        } catch (FileSystemException e) {
            String reason = e instanceof NoSuchFileException
                    ? "no such file or folder"
                    : e instanceof AccessDeniedException ? "permission denied" : e.getReason();
            fail(process, argv[0], "cannot read " + e.getFile() + ": " + reason, 1);
        } catch (IbException e) {
            fail(process, argv[0], String.valueOf(e.getMessage()), IbCommand.BAD_INPUT);
        } catch (IOException e) {
            // The user who pressed Ctrl-C, or whose head has closed the pipe, needs no message.
            if (e.getMessage() == null || Thread.currentThread().isInterrupted()) {
                process.error(1);
            } else {
                fail(process, argv[0], e.getMessage(), 1);
            }
        }
        return null;
    }

    private static void fail(Process process, String name, String message, int status) {
        process.err().println(name + ": " + Text.printable(message));
        process.error(status);
    }

    @Override
    protected void echo(CommandSession session, Process process, Object[] argv) throws Exception {
        List<String> words =
                new ArrayList<>(Arrays.stream(argv).map(String::valueOf).toList());
        int first = 1;
        while (first < words.size()
                && ECHO_OPTIONS.contains(words.get(first))
                && !words.get(first - 1).equals("--")) {
            first++;
        }
        ShellSession shell = ShellSession.of(session);
        if (shell != null) {
            words.subList(first, words.size()).replaceAll(shell.words()::forEcho);
        }
        if (!words.get(first - 1).equals("--")) {
            // Any other word that begins with a dash is text.
            words.add(first, "--");
        }
        super.echo(session, process, words.toArray());
    }

    @Override
    protected void head(CommandSession session, Process process, String[] argv) throws Exception {
        List<String> words = withCountOption(argv);
        if (words.size() > 2 && words.get(1).equals("-n") && words.get(2).startsWith("-")) {
            throw new InputException("the number of lines cannot be negative");
        }
        super.head(session, process, words.toArray(String[]::new));
    }

    @Override
    protected void tail(CommandSession session, Process process, String[] argv) throws Exception {
        List<String> words = withCountOption(argv);
        boolean hasCount = words.size() > 2 && words.get(1).equals("-n");
        List<String> rest = words.subList(hasCount ? 3 : 1, words.size());
        if (rest.size() <= 1 && rest.stream().noneMatch(word -> word.matches("-.+"))) {
            Tail.print(TextInput.all(session, rest).get(0), hasCount ? words.get(2) : "10", process.out());
            return;
        }
        if (words.stream().noneMatch(word -> word.matches("-[fF]|(?i)--follow"))) {
            // Gogo's tail fails with a NullPointerException on a file that it cannot open.
            for (String word : rest) {
                if (!word.matches("-.*|\\+?\\d+")) {
                    Files.newInputStream(session.currentDir().resolve(word)).close();
                }
            }
        }
        super.tail(session, process, words.toArray(String[]::new));
    }

    /** Writes a first argument such as -2, +2, -n2 or --lines=2 as -n 2. */
    private static List<String> withCountOption(String[] argv) {
        List<String> words = new ArrayList<>(Arrays.asList(argv));
        if (words.size() > 1 && String.valueOf(words.get(1)).matches("(-|\\+|(-n|--lines=)[-+]?)\\d+")) {
            words.set(1, words.get(1).replaceFirst("^(--lines=|-n|-)", ""));
            words.add(1, "-n");
        }
        return words;
    }

    @Override
    protected void grep(CommandSession session, Process process, String[] argv) throws Exception {
        ShellSession shell = ShellSession.of(session);
        boolean isTerminal =
                process.isTty(1) && shell != null && shell.call().streams().outIsTerminal();
        Grep grep = new Grep(parseOptions(session, Grep.USAGE, argv), process.out(), isTerminal);
        process.error(grep.run(session) ? 0 : 1);
    }

    @Override
    protected void sort(CommandSession session, Process process, String[] argv) throws Exception {
        new Sort(parseOptions(session, Sort.USAGE, argv)).run(session, process.out());
    }

    /** Gogo's cat takes a name for a URL, which cannot have a blank, nor name a file of the service's client. */
    @Override
    protected void cat(CommandSession session, Process process, String[] argv) throws Exception {
        String[] usage = {
            "cat - print files",
            "Usage: cat [OPTIONS] [FILES]",
            "  -? --help  Show help",
            "  -n         Number the lines"
        };
        Options options = parseOptions(session, usage, argv);
        for (TextInput input : TextInput.all(session, options.args())) {
            try (BufferedReader lines = input.lines()) {
                long number = 0;
                for (String line = lines.readLine();
                        line != null && !process.out().checkError();
                        line = lines.readLine()) {
                    process.out().println((options.isSet("n") ? "%6d  ".formatted(++number) : "") + line);
                }
            }
        }
    }

    /** Gogo's ls fails without a terminal, passes over a missing file, and makes up the owner and mode of a client's. */
    @Override
    protected void ls(CommandSession session, Process process, String[] argv) throws Exception {
        String[] usage = {
            "ls - list files, one to a line",
            "Usage: ls [OPTIONS] [FILES]",
            "  -? --help  Show help",
            "  -a         Also those that begin with a dot",
            "  -l         With size and time"
        };
        Options options = parseOptions(session, usage, argv);
        List<String> names =
                options.args().stream().filter(word -> !word.equals("-1")).toList();
        for (String name : names.isEmpty() ? List.of(".") : names) {
            Path path = session.currentDir().resolve(name);
            boolean isFolder =
                    Files.readAttributes(path, BasicFileAttributes.class).isDirectory();
            try (Stream<Path> files = isFolder ? Files.list(path) : Stream.of(path)) {
                for (Path file : files.sorted().toList()) {
                    String shown = Text.printable(isFolder ? String.valueOf(file.getFileName()) : name);
                    if (!isFolder || options.isSet("a") || !shown.startsWith(".")) {
                        process.out().println(options.isSet("l") ? sizeAndTime(file) + shown : shown);
                    }
                }
            }
        }
    }

    private static String sizeAndTime(Path file) throws IOException {
        BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        return "%10d %tF %<tR ".formatted(found.size(), found.lastModifiedTime().toMillis());
    }

    /** Gogo's sleep takes only whole seconds. */
    @Override
    protected void sleep(CommandSession session, Process process, String[] argv) throws Exception {
        if (argv.length == 2 && !argv[1].matches("-.*|\\d+")) {
            Thread.sleep(Numbers.parseSeconds("the time", argv[1]).toMillis());
        } else {
            super.sleep(session, process, argv);
        }
    }
}
