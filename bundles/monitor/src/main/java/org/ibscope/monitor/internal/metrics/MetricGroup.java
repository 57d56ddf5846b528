package org.ibscope.monitor.internal.metrics;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/** The parts of {@code /metrics} that {@code collect[]} chooses from. */
public enum MetricGroup {
    /** All that the shipped alerts need. It does not grow with a healthy fabric. */
    SUMMARY,
    TOPOLOGY,
    COUNTERS,
    MEASUREMENTS;

    /** All of them if no name is given. */
    public static Set<MetricGroup> named(List<String> names) {
        return names.isEmpty()
                ? EnumSet.allOf(MetricGroup.class)
                : names.stream().map(MetricGroup::parse).collect(Collectors.toSet());
    }

    private static MetricGroup parse(String name) {
        return Arrays.stream(values())
                .filter(group -> group.toString().equalsIgnoreCase(name))
                .findAny()
                .orElseThrow(() -> new InputException("There is no group of metrics " + Text.quote(name)
                        + ". collect[] takes one of " + Text.all(List.of(values())) + ", and may repeat."));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
