package org.ibscope.report.internal;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ibscope.subnet.recording.Recording;

/**
 * A lasting change for the worse.
 *
 * @param since when it left its earlier level for good
 * @param levels for a plot: each stretch's {@link Signal#level}
 */
record Trend(Signal signal, double from, double to, Instant since, List<Double> levels) {
    /** The last stretches must all be worse, so a burst is no trend. */
    private static final int LATE = 3, FEWEST = 9;
    /** The history thins readings to this. Shorter stretches would make new readings look noisier than old ones. */
    private static final long THINNED = Duration.ofHours(12).toMillis();
    /** Six median deviations are four standard ones. */
    private static final double DEVIATIONS = 6;

    /** The mean of the readings in a stretch of time. */
    record Stretch(Instant since, double mean) {}

    /** Joins samples into stretches of one length, so that the many of the last hours weigh no more than their time. */
    static List<Stretch> stretches(List<Recording.Sample> samples) {
        if (samples.isEmpty()) {
            return List.of();
        }
        long span = Duration.between(
                        samples.get(0).time().since(),
                        samples.get(samples.size() - 1).time().until())
                .toMillis();
        long length = Math.max(1, Math.min(THINNED, span / 24));
        return samples.stream()
                .collect(Collectors.groupingBy(
                        sample -> sample.time().since().toEpochMilli() / length, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(own -> new Stretch(own.get(0).time().since(), mean(own)))
                .toList();
    }

    /** A sample stands for the time since the one before it ended. */
    private static double mean(List<Recording.Sample> samples) {
        double sum = 0, weights = 0;
        Instant reached = samples.get(0).time().since();
        for (Recording.Sample sample : samples) {
            double weight =
                    Math.max(1, Duration.between(reached, sample.time().until()).toMillis());
            sum += weight * sample.mean();
            weights += weight;
            reached = sample.time().until();
        }
        return sum / weights;
    }

    static boolean canBeJudged(List<Stretch> stretches) {
        return stretches.size() >= FEWEST;
    }

    /** The end must be a level worse than the first third, and well outside what that third scattered. */
    static Optional<Trend> of(Signal signal, List<Stretch> stretches) {
        int count = stretches.size();
        List<Double> values = stretches.stream().map(Stretch::mean).toList();
        List<Double> levels = values.stream().map(signal::level).toList();
        List<Double> early = levels.subList(0, count / 3);
        double usual = quantile(early, 0.5), late = Collections.min(levels.subList(count - LATE, count));
        // Steps between neighbours show the noise. The early spread also holds a steady rise, so it counts for less.
        double scatter = Math.max(
                quantile(early.stream().map(level -> Math.abs(level - usual)).toList(), 0.5) * 2 / 3,
                quantile(
                                IntStream.range(1, count)
                                        .mapToObj(i -> Math.abs(levels.get(i) - levels.get(i - 1)))
                                        .toList(),
                                0.5)
                        / Math.sqrt(2));
        int began = count - LATE;
        double margin = Math.min(late - usual, Math.max(1.0 / 3, DEVIATIONS / 2 * scatter));
        while (began > 0 && levels.get(began - 1) >= usual + margin) {
            began--;
        }
        // It is no news if it was often as bad before, and recovered.
        if (began == 0
                || late - usual < Math.max(1, DEVIATIONS * scatter)
                || late < quantile(levels.subList(0, began), 0.95) + 0.5) {
            return Optional.empty();
        }
        // A slow rise began before it stood out. Two stretches together cancel a daily swing.
        while (began > 1
                && levels.get(began - 1) > usual
                && (levels.get(began - 1) + levels.get(began - 2)) / 2 >= usual + 0.25) {
            began--;
        }
        return Optional.of(new Trend(
                signal,
                quantile(values.subList(0, count / 3), 0.5),
                quantile(values.subList(count - LATE, count), 0.5),
                stretches.get(began).since(),
                levels));
    }

    private static double quantile(List<Double> values, double share) {
        return values.stream().sorted().toList().get((int) Math.round(share * (values.size() - 1)));
    }

    double growth() {
        return signal.level(to) - signal.level(from);
    }
}
