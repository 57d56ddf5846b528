package org.ibscope.fabric.check;

import java.util.OptionalDouble;
import java.util.regex.Pattern;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/**
 * A limit of a check, which {@code --threshold NAME=VALUE} and {@code --threshold-file} change.
 *
 * @param name letters, digits, hyphens and underscores. Users may type it in any letter case
 * @param help what happens beyond it, with its unit
 */
public record Threshold(String name, double byDefault, String help) {
    private static final Pattern NUMBER = Pattern.compile("[-+]?\\d{1,20}(\\.\\d+)?([eE][-+]?\\d{1,2})?");

    public Threshold {
        if (!name.matches("[\\w-]+")) {
            throw new IllegalArgumentException(Text.quote(name) + " is not a valid name for a threshold");
        }
    }

    /** As the user would give its default. */
    @Override
    public String toString() {
        return name + "=" + Double.toString(byDefault).replaceFirst("\\.0(?=E|$)", "");
    }

    /** Its value in this run. */
    public double in(Snapshot snapshot) {
        return snapshot.settings("threshold").stream()
                .flatMapToDouble(text -> parse(text).stream())
                .reduce((earlier, later) -> later)
                .orElse(byDefault);
    }

    /**
     * The value in a text such as NAME=70. Empty if that is about another threshold.
     *
     * @throws InputException if it has this name and no number
     */
    public OptionalDouble parse(String text) {
        String[] parts = text.split("=", 2);
        if (!parts[0].strip().equalsIgnoreCase(name)) {
            return OptionalDouble.empty();
        }
        if (parts.length < 2 || !NUMBER.matcher(parts[1].strip()).matches()) {
            throw new InputException("expected a number, as in " + this + ", found " + Text.quote(text));
        }
        return OptionalDouble.of(Double.parseDouble(parts[1]));
    }
}
