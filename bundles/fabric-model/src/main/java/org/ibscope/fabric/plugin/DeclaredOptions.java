package org.ibscope.fabric.plugin;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ibscope.command.Invocation;
import org.ibscope.fabric.check.Setting;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The options that checks and collectors have added to one command. */
public final class DeclaredOptions {
    private final Map<Setting, OptionSpec> added = new LinkedHashMap<>();

    /**
     * Adds those whose names the command does not have yet, so that no bundle can take an option away from it.
     *
     * @param takesOptionalValues false where an argument follows, which such an option would take for its value
     */
    public void declare(CommandSpec spec, Stream<Setting> settings, boolean takesOptionalValues) {
        settings.forEachOrdered(setting -> {
            String[] names = setting.names().stream().map(name -> "--" + name).toArray(String[]::new);
            if (Stream.of(names).allMatch(name -> spec.findOption(name) == null && !name.matches("--help|--version"))) {
                OptionSpec.Builder option = OptionSpec.builder(names).description(literal(setting.help()));
                if (setting.label().isEmpty() || (setting.hasOptionalValue() && !takesOptionalValues)) {
                    option.type(boolean.class);
                } else {
                    option.type(setting.isRepeatable() ? String[].class : String.class)
                            .paramLabel(literal(setting.label()))
                            .arity(setting.hasOptionalValue() ? "0..1" : "1");
                }
                OptionSpec built = option.build();
                spec.addOption(built);
                added.put(setting, built);
            }
        });
    }

    /** Text that picocli shows as it is. */
    public static String literal(String text) {
        return Text.printable(text).replace("%", "%%").replace("${", "$${");
    }

    /** Those on the command line, with their values. A file's name is ready to open. */
    public Map<Setting, List<String>> given(Invocation call) {
        Map<Setting, List<String>> given = new LinkedHashMap<>();
        added.forEach((setting, option) -> {
            List<String> values = values(option.getValue())
                    .map(value -> setting.isFile() && !value.isEmpty()
                            ? call.path(value).toString()
                            : value)
                    .toList();
            if (!values.isEmpty()) {
                given.put(setting, values);
            }
        });
        return given;
    }

    private static Stream<String> values(@Nullable Object value) {
        if (value instanceof String[] several) {
            return Stream.of(several);
        }
        return value instanceof String one
                ? Stream.of(one)
                : Boolean.TRUE.equals(value) ? Stream.of("") : Stream.empty();
    }

    /** The same by their names. */
    public Map<String, List<String>> settings(Invocation call) {
        Map<String, List<String>> settings = new HashMap<>();
        given(call).forEach((setting, values) -> settings.put(setting.name(), values));
        return settings;
    }
}
