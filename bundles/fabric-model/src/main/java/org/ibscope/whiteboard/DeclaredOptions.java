package org.ibscope.whiteboard;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ibscope.command.Invocation;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Settings;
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
            String name = "--" + setting.name();
            if (spec.findOption(name) == null && !name.matches("--help|--version")) {
                OptionSpec.Builder option = OptionSpec.builder(name).description(literal(setting.help()));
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

    /** Those on the command line. */
    public List<Setting> given() {
        return added.entrySet().stream()
                .filter(option -> values(option.getValue().getValue()).findAny().isPresent())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Their values. */
    public Settings settings(Invocation call) {
        Settings settings = Settings.NONE;
        for (Setting setting : given()) {
            List<String> values =
                    values(requireNonNull(added.get(setting)).getValue()).toList();
            settings = setting.isFile() && !values.contains("")
                    ? settings.withFiles(
                            setting.name(), values.stream().map(call::path).toList())
                    : settings.with(setting.name(), values);
        }
        return settings;
    }

    private static Stream<String> values(@Nullable Object value) {
        if (value instanceof String[] several) {
            return Stream.of(several);
        }
        return value instanceof String one
                ? Stream.of(one)
                : Boolean.TRUE.equals(value) ? Stream.of("") : Stream.empty();
    }
}
