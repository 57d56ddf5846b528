package org.ibscope.fabric.check;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** An option that a check or a collector adds to {@code check} and {@code serve}. Its values reach it in the snapshot. Immutable. */
public final class Setting {
    private enum Trait {
        FILE,
        REPEATS,
        VALUE_OPTIONAL,
        LIVE_RUN_ONLY,
        CHECKS_ONLY
    }

    private final String name;
    private final String label;
    private final String help;
    private final Set<Trait> traits;
    private final Consumer<String> validator;

    private Setting(String name, String label, String help, Set<Trait> traits, Consumer<String> validator) {
        if (!name.matches("[a-z][a-z0-9-]+")) {
            throw new IllegalArgumentException(
                    name + ": an option's name is in lower case, without its dashes in front");
        }
        this.name = name;
        this.label = label;
        this.help = help;
        this.traits = traits;
        this.validator = validator;
    }

    /** {@code --NAME}. Given, its value is the empty text. */
    public static Setting flag(String name, String help) {
        return value(name, "", help);
    }

    /** {@code --NAME LABEL}. */
    public static Setting value(String name, String label, String help) {
        return new Setting(name, label, help, Set.of(), any -> {});
    }

    /** {@code --NAME FILE}, for a file or a folder. Open it through {@link #files}. */
    public static Setting file(String name, String help) {
        return value(name, "FILE", help).with(Trait.FILE);
    }

    private Setting with(Trait trait) {
        Set<Trait> more = EnumSet.of(trait);
        more.addAll(traits);
        return new Setting(name, label, help, more, validator);
    }

    /** The same, which may be given several times. */
    public Setting repeatable() {
        return with(Trait.REPEATS);
    }

    /** The same, whose value may be left out and is then the empty text. */
    public Setting withOptionalValue() {
        return with(Trait.VALUE_OPTIONAL);
    }

    /** The same, but only for one run on the live fabric: it is refused with --from, and serve does not have it. */
    public Setting forLiveRun() {
        return with(Trait.LIVE_RUN_ONLY);
    }

    /** The same for a collector's option that changes nothing in a snapshot's file, so that {@code snapshot} does not have it. */
    public Setting forChecksOnly() {
        return with(Trait.CHECKS_ONLY);
    }

    public boolean isForChecksOnly() {
        return traits.contains(Trait.CHECKS_ONLY);
    }

    /** The same with a test of each value, which runs before the scan and throws an InputException for a bad one. */
    public Setting validatedBy(Consumer<String> test) {
        return new Setting(name, label, help, traits, test);
    }

    /** The last value that the user gave. {@link Snapshot#settings} has them all. */
    public Optional<String> in(Snapshot snapshot) {
        return snapshot.setting(name());
    }

    /** The files that the user gave. In the service they are the client's, so open them with {@link java.nio.file.Files}. */
    public List<Path> files(Snapshot snapshot) {
        return snapshot.settings().files(name());
    }

    public String name() {
        return name;
    }

    /** Empty for a flag. */
    public String label() {
        return label;
    }

    public String help() {
        return help;
    }

    public boolean isFile() {
        return traits.contains(Trait.FILE);
    }

    public boolean isRepeatable() {
        return traits.contains(Trait.REPEATS);
    }

    public boolean hasOptionalValue() {
        return traits.contains(Trait.VALUE_OPTIONAL);
    }

    public boolean isForLiveRun() {
        return traits.contains(Trait.LIVE_RUN_ONLY);
    }

    /** Runs its test on a value. */
    public void validate(String value) {
        validator.accept(value);
    }
}
