package org.ibscope.nodecheck.internal;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.hardware.Cages;
import org.ibscope.fabric.hardware.LinkTraining;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkSettings;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.LinkWidth;
import org.jspecify.annotations.Nullable;

/** Whether each link is as wide and as fast as expected, or else as it could be. */
final class RateRule {
    static final String SPEED = "link-speed", WIDTH = "link-width";

    private static final String ADVICE = "Reseat the cable at both ends. If the rate stays low, replace the cable.";

    private final Expectations expected;
    private final List<PortReading> all;
    private final Verdict verdict;

    RateRule(Expectations expected, List<PortReading> all, Verdict verdict) {
        this.expected = expected;
        this.all = all;
        this.verdict = verdict;
    }

    void judge(PortReading reading, PortMemory memory) {
        LinkRate rate = reading.rate;
        LinkSpeed speed = rate == null ? null : rate.speed();
        LinkWidth width = rate == null ? null : rate.width();
        if (speed == null || width == null) {
            verdict.add(SPEED, reading.port, withoutRate(reading, expected.speed() != null));
            verdict.add(WIDTH, reading.port, withoutRate(reading, expected.width() != null));
            return;
        }
        Optional<String> slow = tooSlow(reading, speed, memory.speed);
        Optional<String> narrow = tooNarrow(reading, speed, width, memory.width);
        report(SPEED, reading.port, speed, slow, "--expect-speed");
        report(WIDTH, reading.port, width, narrow, "--expect-width");
        // A rate that passes is the one to compare with from now on.
        memory.speed = slow.isEmpty() ? speed : memory.speed;
        memory.width = narrow.isEmpty() ? width : memory.width;
    }

    private static Evidence withoutRate(PortReading reading, boolean isAsked) {
        String reason = "it does not report its rate";
        return reading.refusesSmps && !isAsked ? Evidence.exempt(reason) : Evidence.missing(reason, "Run ibstatus.");
    }

    private void report(String check, HostPort port, Object value, Optional<String> fault, String option) {
        verdict.add(check, port, Evidence.JUDGED);
        fault.ifPresent(comparison -> verdict.fail(
                check,
                port,
                port + " runs at " + value + comparison,
                ADVICE + " If " + value + " is intended, give " + option + " " + value + "."));
    }

    private Optional<String> tooNarrow(
            PortReading reading, LinkSpeed speed, LinkWidth width, @Nullable LinkWidth before) {
        if (LinkTraining.isPlane(width, speed)) {
            return Optional.empty();
        }
        if (expected.width() != null) {
            return below(width, expected.width(), ", not ");
        }
        if (LinkTraining.isFallback(width)) {
            return Optional.of("");
        }
        Link cable = reading.link();
        LinkWidth possible =
                cable == null || speed == LinkSpeed.XDR ? null : LinkTraining.best(cable, LinkSettings::enabledWidths);
        // Half of a split port may claim four lanes.
        if (cable == null
                || possible == null
                || Cages.otherHalf(cable.a().node(), cable.a().number()).isPresent()) {
            return below(width, possible == width ? null : before, ", and ran at ");
        }
        return below(width, Collections.min(List.of(possible, LinkWidth.X4)), ", though both ends can do ");
    }

    /** A slower cable or switch may be by design, so it takes an earlier run or another port to show that more is meant. */
    private Optional<String> tooSlow(PortReading reading, LinkSpeed speed, @Nullable LinkSpeed before) {
        if (expected.speed() != null) {
            return below(speed, expected.speed(), ", not ");
        }
        Link cable = reading.link();
        LinkSpeed ends = cable == null ? null : LinkTraining.best(cable, LinkSettings::enabledSpeeds);
        LinkSpeed rated = reading.hardware().cableSpeed();
        LinkSpeed fastest = all.stream()
                .flatMap(other -> Stream.ofNullable(other.rate))
                .flatMap(rate -> Stream.ofNullable(rate.speed()))
                .max(Comparator.naturalOrder())
                .orElse(speed);
        LinkSpeed untrained = !LinkTraining.isFallback(speed) ? null : ends == null ? fastest : ends;
        return below(speed, before, ", and ran at ")
                .or(() ->
                        below(speed, untrained, ends == null ? ", and another port at " : ", though both ends can do "))
                .or(() -> ends == null || rated == null || fastest == speed
                        ? Optional.empty()
                        : below(
                                speed,
                                Collections.min(List.of(ends, rated)),
                                ", though both ends and the cable can do "));
    }

    private static <V extends Comparable<V>> Optional<String> below(V value, @Nullable V wanted, String words) {
        return wanted != null && value.compareTo(wanted) < 0 ? Optional.of(words + wanted) : Optional.empty();
    }
}
