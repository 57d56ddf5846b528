package org.ibscope.counters.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.ibscope.mad.pm.Counter;
import org.ibscope.util.InputException;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.ibscope.util.UserFiles;

/** Which counts ibqueryerrors reports: those above their thresholds, unless they are suppressed. */
final class ErrorRules {
    static final Path SYSTEM_FILE = Path.of("/etc/infiniband-diags/error_thresholds");

    /** In the order in which they are printed. */
    static final List<Counter> JUDGED = Arrays.stream(Counter.values())
            .filter(counter -> !counter.isTraffic() && counter != Counter.QP1_DROPPED)
            .toList();

    private final Map<Counter, Long> thresholds = new EnumMap<>(Counter.class);
    private final StringBuilder thresholdText = new StringBuilder();
    private final List<Counter> suppressed = new ArrayList<>();

    /** Reads lines of NAME=VALUE. A name that is not judged goes to {@code warn}, since the original passes over it. */
    void read(Path file, Consumer<String> warn) {
        UserFiles.eachLine(file, line -> {
            String[] parts = line.replaceFirst("\\s*[#;].*", "").split("\\s*=\\s*", 2);
            if (parts.length == 1 && parts[0].isEmpty()) {
                return;
            }
            if (parts.length < 2) {
                throw new InputException("expected NAME=VALUE, found " + Text.quote(line));
            }

            JUDGED.stream()
                    .filter(counter -> counter.toString().equalsIgnoreCase(parts[0]))
                    .findAny()
                    .ifPresentOrElse(
                            counter -> {
                                // As in the original, -1 is the greatest count: never report it.
                                long value = parts[1].equals("-1") ? -1 : Numbers.parse(parts[0], parts[1]);
                                thresholds.put(counter, value);
                                thresholdText
                                        .append('[')
                                        .append(counter)
                                        .append(" = ")
                                        .append(Long.toUnsignedString(value))
                                        .append(']');
                            },
                            () -> warn.accept(
                                    file + ": ignoring " + Text.quote(parts[0]) + ", which is not an error counter"));
        });
    }

    void suppress(Counter counter) {
        suppressed.add(counter);
    }

    boolean reports(Counter counter, long value) {
        return !suppressed.contains(counter) && Long.compareUnsigned(value, thresholds.getOrDefault(counter, 0L)) > 0;
    }

    String thresholdText() {
        return thresholdText.toString();
    }

    List<Counter> suppressed() {
        return suppressed;
    }
}
