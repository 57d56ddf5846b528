package org.ibscope.command.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.ibscope.command.IbCommand;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Makes picocli parse as getopt_long does. */
final class GetoptParser {
    private GetoptParser() {}

    /** Describes a command, with help and version added. */
    static CommandLine describe(String name, IbCommand command) {
        CommandSpec spec = CommandSpec.forAnnotatedObjectLenient(command).name(name);
        CommandLine line = new CommandLine(spec);
        command.declare(spec);
        spec.addOption(flag(spec, 'h', "--help")
                .usageHelp(true)
                .description("Show this help.")
                .build());
        spec.addOption(flag(spec, 'V', "--version")
                .versionHelp(true)
                .description("Show the version.")
                .build());
        spec.usageMessage().abbreviateSynopsis(true).width(100).longOptionsMaxWidth(30);
        return line.setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setAllowOptionsAsOptionParameters(true)
                .setUnmatchedOptionsAllowedAsOptionParameters(true)
                .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF));
    }

    private static OptionSpec.Builder flag(CommandSpec spec, char letter, String longName) {
        return !spec.posixOptionsMap().containsKey(letter)
                ? OptionSpec.builder("-" + letter, longName)
                : OptionSpec.builder(longName);
    }

    static ParseResult parse(CommandLine line, List<String> arguments) {
        CommandSpec spec = line.getCommandSpec();
        List<String> expanded = new ArrayList<>();
        boolean isValue = false;
        boolean operandsOnly = false;
        for (int index = 0; index < arguments.size(); index++) {
            String word = arguments.get(index);
            if (isValue || operandsOnly) {
                isValue = false;
            } else if (word.equals("--")) {
                operandsOnly = true;
            } else if (word.startsWith("--")) {
                String[] parts = word.split("=", 2);
                String name = complete(line, parts[0]);
                word = parts.length == 1 ? name : name + "=" + parts[1];
                OptionSpec option = spec.optionsMap().get(name);
                isValue = parts.length == 1 && takesValue(option);
                boolean beforeOption =
                        index + 1 < arguments.size() && arguments.get(index + 1).startsWith("-");
                if (parts.length == 1
                        && !isValue
                        && beforeOption
                        && option != null
                        && option.arity().max() > 0) {
                    // A value that may be left out is not the next option.
                    word = name + "=";
                }
            } else if (word.startsWith("-")) {
                int at = 1;
                while (at < word.length() && !takesValue(spec.posixOptionsMap().get(word.charAt(at)))) {
                    at++;
                }
                isValue = at == word.length() - 1;
            }
            expanded.add(word);
        }
        return line.parseArgs(expanded.toArray(String[]::new));
    }

    private static boolean takesValue(@Nullable OptionSpec option) {
        return option != null && option.arity().min() > 0;
    }

    /** The long option that a prefix stands for. picocli's own abbreviations go by words and letter case instead. */
    private static String complete(CommandLine line, String prefix) {
        Map<String, OptionSpec> options = line.getCommandSpec().optionsMap();
        if (options.containsKey(prefix)) {
            return prefix;
        }
        List<String> names = options.keySet().stream()
                .filter(name -> name.startsWith(prefix))
                .sorted()
                .toList();
        if (names.stream().map(options::get).distinct().count() > 1) {
            throw new ParameterException(
                    line, "Option " + Text.quote(prefix) + " could be " + String.join(" or ", names));
        }
        return names.isEmpty() ? prefix : names.get(0);
    }
}
