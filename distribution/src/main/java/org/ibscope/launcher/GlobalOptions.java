package org.ibscope.launcher;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What stands before the command, and the environment, as framework properties. */
final class GlobalOptions {
    static final String USAGE = """
            Usage: ibscope [OPTIONS] COMMAND [ARGUMENTS]

            InfiniBand fabric diagnostics. Start with 'ibscope check'; each command takes --help.

            Options, before the command:
              --demo             Use a built-in simulated fabric with planted faults.
              --sim FILE         Simulate the fabric in a topology file (or set IBSCOPE_SIM).
              --faults FILE      Plant faults in either (or set IBSCOPE_FAULTS); see 'ibscope sim --help'.
              --record FILE      Write every MAD, without keys, to a capture file that Wireshark opens.
              --replay FILE      Answer from such a file instead of a fabric.
              --keys DIR         Read each port's keys from the subnet manager's cache folder (or set IBSCOPE_KEYS).
              --profile P        Use a site profile: full, node, readonly, monitor or a file (or set IBSCOPE_PROFILE).
              --deploy DIR       Load vendors' bundles from here (or set IBSCOPE_DEPLOY).
              --socket PATH      Use the 'ibscope serve' that listens here; 'off' uses none (or set IBSCOPE_SOCKET).
              --max-age SECONDS  Let a command that only reads use what the service knows, if it is no older (or set IBSCOPE_MAX_AGE).
              --source scan|sa   Scan the fabric, or take it from the subnet manager's tables and send no SMP (or set IBSCOPE_SOURCE).
              --timeout MS       How long one try waits for its answer; 1000 by default.
              --help             Show this help.
              --version          Show the version.
            """;

    static final String SERVE = "serve", KEYS = "ibscope.keys", SOURCE = "ibscope.source", MAX_AGE = "ibscope.max-age";
    static final String RECORD = "ibscope.record", REPLAY = "ibscope.replay", SUPPORT = "support-bundle";

    private static final List<String> FLAGS = List.of("--demo", "--help", "-h", "--version", "-V");

    final Map<String, String> properties = new HashMap<>();
    /** The command and its arguments. */
    final Deque<String> words;

    boolean help;
    boolean version;

    /** The socket that the user has named. */
    @Nullable
    String socket;

    final boolean isSocketOff;
    final boolean simulated;

    /** The variables of the environment that are not empty. */
    final Map<String, String> variables;

    /** {@code terminals} has the standard descriptors that are terminals, such as "012". */
    GlobalOptions(List<String> arguments, Map<String, String> environment, String terminals) throws LaunchException {
        words = new ArrayDeque<>(arguments);
        variables = new HashMap<>(environment);
        variables.values().removeAll(List.of(""));
        boolean demo = false;
        while (!words.isEmpty() && words.getFirst().startsWith("-")) {
            String[] option = words.remove().split("=", 2);
            switch (option.length == 2 && FLAGS.contains(option[0]) ? String.join("=", option) : option[0]) {
                case "--demo" -> demo = true;
                case "--sim" -> properties.put("ibscope.sim", value(option));
                case "--faults" -> properties.put("ibscope.sim.faults", value(option));
                case "--record" -> properties.put(RECORD, value(option));
                case "--replay" -> properties.put(REPLAY, value(option));
                case "--keys" -> properties.put(KEYS, value(option));
                case "--profile" -> properties.put("ibscope.profile", value(option));
                case "--deploy" -> properties.put("ibscope.deploy", value(option));
                case "--source" -> properties.put(SOURCE, value(option));
                case "--max-age" -> properties.put(MAX_AGE, value(option));
                case "--socket" -> socket = value(option);
                case "--timeout" -> properties.put("ibscope.timeout", millis(value(option)));
                case "--help", "-h" -> help = true;
                case "--version", "-V" -> version = true;
                default -> throw usage("there is no option " + quote(String.join("=", option)) + " before the command");
            }
        }
        if (demo && properties.containsKey("ibscope.sim")) {
            throw usage("--demo and --sim do not go together");
        }
        boolean replays = properties.containsKey(REPLAY);
        if (replays) {
            keepReplayApart(demo);
        }
        if (!demo) {
            fallBack("ibscope.sim", variable("IBSCOPE_SIM"));
        }
        simulated = demo || properties.containsKey("ibscope.sim");
        if (!simulated && properties.containsKey("ibscope.sim.faults")) {
            throw usage("--faults needs --demo or --sim");
        }
        properties.put("ibscope.transport", replays ? "replay" : simulated ? "sim" : "umad");
        fallBack("ibscope.sim.faults", variable("IBSCOPE_FAULTS"));
        fallBack(KEYS, variable("IBSCOPE_KEYS"));
        fallBack("ibscope.profile", variable("IBSCOPE_PROFILE"));
        fallBack("ibscope.deploy", variable("IBSCOPE_DEPLOY"));
        fallBack("ibscope.umad.library", variable("IBSCOPE_UMAD_LIBRARY"));
        fallBack("ibscope.log", variable("IBSCOPE_LOG"));
        fallBack("ibscope.user", variable("SUDO_USER"));
        fallBack(SOURCE, variable("IBSCOPE_SOURCE"));
        fallBack(MAX_AGE, variable("IBSCOPE_MAX_AGE"));
        checkSource();
        properties.put("ibscope.terminals", terminals);
        properties.put(
                "ibscope.colour", String.valueOf(variable("NO_COLOR") == null && !"dumb".equals(variable("TERM"))));
        socket = socket == null ? variable("IBSCOPE_SOCKET") : socket;
        readCommand();
        isSocketOff = replays || "off".equals(socket);
        socket = isSocketOff ? null : socket;
    }

    /** The command's name; empty if there is none. */
    String command() {
        return words.isEmpty() ? "" : words.getFirst();
    }

    /** A replay has its fabric, so what the environment says of this host's does not hold. */
    private void keepReplayApart(boolean demo) throws LaunchException {
        if (demo
                || (socket != null && !socket.equals("off"))
                || !Collections.disjoint(properties.keySet(), List.of("ibscope.sim", RECORD, KEYS))) {
            throw usage("--replay does not go with --demo, --sim, --record, --keys or --socket");
        }
        variables
                .keySet()
                .removeAll(
                        List.of("IBSCOPE_SIM", "IBSCOPE_FAULTS", "IBSCOPE_KEYS", "IBSCOPE_SOURCE", "IBSCOPE_MAX_AGE"));
    }

    /** Whether the run writes down its MADs. */
    boolean records() {
        return properties.containsKey(RECORD) || SUPPORT.equals(command());
    }

    private void checkSource() throws LaunchException {
        String source = properties.get(SOURCE), maxAge = properties.get(MAX_AGE);
        if (source != null && !source.matches("(?i)scan|sa")) {
            throw usage("--source takes scan or sa, not " + quote(source));
        }
        if (source != null) {
            properties.put(SOURCE, source.toLowerCase(Locale.ROOT));
        }
        if (maxAge != null && !maxAge.matches("[0-9]{1,9}(\\.[0-9]{1,9})?")) {
            throw usage("--max-age " + quote(maxAge) + " is not a number of seconds");
        }
    }

    /** Whether the command is one that a service may run. package packs the caller's installation, which need not be the service's. */
    boolean suitsService() {
        return !version && !words.isEmpty() && !SERVE.equals(words.peek()) && !"package".equals(words.peek());
    }

    /** Turns the ways to ask for a command's help into one, and takes the socket from among serve's arguments. */
    private void readCommand() throws LaunchException {
        if ("help".equals(words.peek())) {
            words.remove();
            help = true;
        }
        List<String> kept = new ArrayList<>();
        if (help && !words.isEmpty()) {
            kept.addAll(List.of(words.remove(), "--help"));
            words.clear();
        } else if (SERVE.equals(words.peek())) {
            while (!words.isEmpty()) {
                String word = words.remove();
                if (word.equals("--socket") || word.startsWith("--socket=")) {
                    socket = value(word.split("=", 2));
                } else {
                    kept.add(word);
                }
            }
        }
        words.addAll(kept);
    }

    static boolean asksForHelp(Collection<String> words) {
        return !Collections.disjoint(words, List.of("--help", "-h", "--version", "-V"));
    }

    private @Nullable String variable(String name) {
        return variables.get(name);
    }

    private void fallBack(String property, @Nullable String value) {
        if (value != null) {
            properties.putIfAbsent(property, value);
        }
    }

    private String value(String[] option) throws LaunchException {
        String value = option.length == 2 ? option[1] : words.poll();
        if (value == null || value.isEmpty()) {
            throw usage(option[0] + " needs a value");
        }
        return value;
    }

    private static String millis(String text) throws LaunchException {
        if (!text.matches("[1-9][0-9]{0,8}")) {
            throw usage("--timeout " + quote(text) + " is not a positive number of milliseconds");
        }
        return text;
    }

    private static String quote(String text) {
        return "'" + Printable.of(text) + "'";
    }

    private static LaunchException usage(String message) {
        return new LaunchException(ExitStatus.BAD_INPUT, message + " (see ibscope --help)");
    }
}
