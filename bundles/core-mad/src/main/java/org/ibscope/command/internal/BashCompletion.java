package org.ibscope.command.internal;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.CommandSpec;

/** Completes commands and their options, for ibscope and for the links in compat/. Anything else completes as a file. */
final class BashCompletion {
    private static final Pattern PLAIN = Pattern.compile("[\\w.-]+");

    private static final String SCRIPT = """
# Completion for ibscope, written by: ibscope manual
_ibscope() {
  local command=${1##*/} word value= words=
  if [ "$command" = ibscope ]; then
    command=
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
      case $value$word in
        %s) value=-value ;;
        -*) value= ;;
        *) command=$word && break ;;
      esac
    done
    [ -z "$value" ] || return 0
  fi
  case $command:$2 in
%s    :-*) words='%s' ;;
    :*) words='%s' ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}
complete -o default -F _ibscope ibscope %s
""";

    private BashCompletion() {}

    /** @param usage the launcher's help, which has the options that go before a command */
    static String of(List<CommandRegistry.Summary> commands, String usage) {
        List<CommandRegistry.Summary> plain = commands.stream()
                .filter(command -> PLAIN.matcher(command.name()).matches())
                .toList();
        BiFunction<String, String, String> globals = (pattern, between) -> Pattern.compile(pattern)
                .matcher(usage)
                .results()
                .map(found -> found.group(1))
                .distinct()
                .collect(Collectors.joining(between));
        return SCRIPT.formatted(
                globals.apply("(?m)^ +(--[a-z]+) [A-Z]", " | "),
                plain.stream()
                        .map(command -> "    " + command.name() + ":-*) words='" + options(command.spec()) + "' ;;\n")
                        .collect(Collectors.joining()),
                globals.apply("(--[a-z]+)", " "),
                plain.stream().map(CommandRegistry.Summary::name).collect(Collectors.joining(" ")),
                plain.stream()
                        .filter(CommandRegistry.Summary::replacesDiagTool)
                        .map(CommandRegistry.Summary::name)
                        .collect(Collectors.joining(" ")));
    }

    private static String options(CommandSpec spec) {
        return spec.options().stream()
                .filter(option -> !option.hidden())
                .flatMap(option -> Arrays.stream(option.names()))
                .filter(PLAIN.asMatchPredicate())
                .sorted()
                .collect(Collectors.joining(" "));
    }
}
