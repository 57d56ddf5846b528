package org.ibscope.autoisolate.internal;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.ibscope.fabric.check.Setting;
import org.ibscope.util.Numbers;

/**
 * What the site allows in each subnet.
 *
 * @param most cables that are out at once
 * @param perHour isolations in any hour
 * @param soak how long a new cable is watched before it is left on trial
 */
record Limits(int most, int perHour, Duration soak) {
    private static final String MOST = "auto-isolate-max", RATE = "auto-isolate-rate", SOAK = "auto-isolate-soak";

    static final List<Setting> OPTIONS = List.of(
            option(MOST, "N", "The most cables that --auto-isolate keeps out at once in a subnet; 10 by default."),
            option(RATE, "N", "The most cables that --auto-isolate takes out in any hour in a subnet; 2 by default."),
            option(
                    SOAK,
                    "SECONDS",
                    "How long --auto-isolate watches a new cable, as restore --soak does; 60 by default."));

    private static Setting option(String name, String label, String help) {
        return Setting.value(name, label, help).validatedBy(text -> number(name, text));
    }

    private static int number(String name, String text) {
        return Numbers.parseInt("--" + name, text, 1, 3600);
    }

    static Limits of(Function<String, Optional<String>> option) {
        return new Limits(
                number(MOST, option.apply(MOST).orElse("10")),
                number(RATE, option.apply(RATE).orElse("2")),
                Duration.ofSeconds(number(SOAK, option.apply(SOAK).orElse("60"))));
    }
}
