package org.ibscope.report.internal;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.names.HostList;
import org.ibscope.util.Text;
import org.ibscope.util.TimeRange;
import org.ibscope.util.Units;
import org.jspecify.annotations.Nullable;

/** Puts a report into words for a manager. */
final class ReportWords {
    private static final int MOST_CABLES = 10, MOST_ROWS = 20, LONGEST_HOST_LIST = 100;

    private final DateTimeFormatter clock;

    ReportWords(ZoneId zone) {
        clock = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT).withZone(zone);
    }

    String period(TimeRange range) {
        return time(range) + " (" + clock.getZone().getId().replaceFirst("^(Z|Etc/UTC)$", "UTC") + "), "
                + length(Spans.seconds(range));
    }

    private String time(TimeRange range) {
        return clock.format(range.since()) + " to " + clock.format(range.until());
    }

    private String time(@Nullable Instant time) {
        return time == null ? "" : clock.format(time);
    }

    /** "40 s", "25 min", "2 h 5 min", "3 days 4 h". */
    static String length(double seconds) {
        long minutes = Math.round(seconds / 60), hours = Math.round(seconds / 3600);
        if (minutes < 60) {
            return seconds < 120 ? Math.round(seconds) + " s" : minutes + " min";
        }
        return hours < 48
                ? minutes / 60 + " h" + (minutes % 60 == 0 ? "" : " " + minutes % 60 + " min")
                : Text.count(hours / 24, "day") + (hours % 24 == 0 ? "" : " " + hours % 24 + " h");
    }

    /** Rounded down, so that only the whole is 100%. */
    private static String share(@Nullable Double percent, int decimals) {
        if (percent == null) {
            return "unknown";
        }
        double scale = Math.pow(10, decimals);
        if (percent > 0 && percent * scale < 1) {
            return "under " + share(1 / scale, decimals);
        }
        return percent >= 100
                ? "100%"
                : String.format(Locale.ROOT, "%." + decimals + "f%%", Math.floor(percent * scale + 1e-9) / scale);
    }

    private static String use(double percent) {
        return Double.isNaN(percent)
                ? "not counted"
                : String.format(Locale.ROOT, percent < 10 ? "%.1f%%" : "%.0f%%", percent);
    }

    String headline(SubnetReport report) {
        if (report.timeline().recorded.isEmpty()) {
            return "Nothing was recorded in this time.";
        }
        return "Hosts were available for " + share(report.availability().hosts().percent(), 3)
                + " of the recorded time, and "
                + share(report.recordedPercent(), 1) + " of the time was recorded. "
                + Text.all(Stream.of(
                                Text.count(report.outages().size(), "outage"),
                                Text.count(report.repairs().size(), "repair"),
                                report.signals().judged == 0
                                        ? ""
                                        : Text.count(
                                                        report.signals().worsening.stream()
                                                                .map(each -> each.cable()
                                                                        .ends())
                                                                .distinct()
                                                                .count(),
                                                        "cable")
                                                + " getting worse")
                        .filter(part -> !part.isEmpty())
                        .toList())
                + ".";
    }

    List<Section> sections(SubnetReport report) {
        return report.timeline().recorded.isEmpty()
                ? Stream.of(repairs(report))
                        .filter(section -> !section.rows().isEmpty())
                        .toList()
                : List.of(
                        availability(report),
                        outages(report),
                        worstCables(report),
                        worsening(report),
                        repairs(report),
                        tiers(report),
                        recorded(report));
    }

    private static <T> Section section(
            String title,
            String lead,
            List<String> columns,
            List<T> items,
            int most,
            Function<T, Section.Row> row,
            String... notes) {
        String more = items.size() > most ? Units.number(items.size() - most) + " more are in the report's JSON." : "";
        return new Section(
                title,
                lead,
                columns,
                items.stream().limit(most).map(row).toList(),
                Stream.concat(Stream.of(more), Stream.of(notes))
                        .filter(note -> !note.isEmpty())
                        .toList());
    }

    private Section availability(SubnetReport report) {
        Availability all = report.availability();
        Timeline timeline = report.timeline();
        return section(
                "Availability",
                "",
                List.of("Of", "Available", "Were down", "Time down, added up"),
                List.of(
                        Map.entry("Hosts", all.hosts()),
                        Map.entry("Switches", all.switches()),
                        Map.entry("Cables", all.cables())),
                MOST_ROWS,
                each -> Section.Row.of(
                        each.getKey(),
                        share(each.getValue().percent(), 3),
                        Units.number(each.getValue().affected()) + " of "
                                + Units.number(each.getValue().count()),
                        each.getValue().affected() == 0
                                ? "none"
                                : length(each.getValue().downSeconds())),
                "A host is available while all its links are up and answer. Time that was not recorded counts as neither up nor down.",
                timeline.unseenSeconds() == 0
                        ? ""
                        : "So does the time in which some cables could not be read: " + length(timeline.unseenSeconds())
                                + ", added up.",
                timeline.removed.isEmpty()
                        ? ""
                        : "Left out, since down for over a week before this time and all through it: "
                                + Text.some(timeline.removed.stream()
                                        .map(timeline::name)
                                        .toList()) + ".");
    }

    private Section outages(SubnetReport report) {
        return section(
                "Outages",
                report.outages().isEmpty() ? "No link was seen down." : "The one that cost hosts most time is first.",
                List.of("Began", "Lasted", "What", "Whom it hit"),
                report.outages(),
                MOST_ROWS,
                outage -> Section.Row.of(
                        time(outage.time().since()),
                        lasted(outage, report.timeline().range),
                        outage.what(),
                        hit(outage)));
    }

    private static String lasted(Outage outage, TimeRange range) {
        boolean isPart = Spans.of(range).secondsIn(outage.time()) > outage.seconds() + 60;
        return length(outage.seconds())
                + (isPart ? " recorded" : "")
                + (outage.time().since().isBefore(range.since()) ? " in this time" : "")
                + (outage.hasEnded() ? "" : ", not ended");
    }

    private static String hit(Outage outage) {
        List<String> parts = new ArrayList<>();
        if (!outage.hosts().isEmpty()) {
            parts.add(Text.count(outage.hosts().size(), "host") + " lost a link: " + hosts(outage.hosts()));
        }
        if (!outage.hostsWithFewerUplinks().isEmpty()) {
            parts.add(Text.count(outage.hostsWithFewerUplinks().size(), "host") + " had fewer uplinks: "
                    + hosts(outage.hostsWithFewerUplinks()));
        }
        return parts.isEmpty() ? "No host lost a link" : String.join(". ", parts);
    }

    private static String hosts(List<String> names) {
        String all = HostList.compress(names);
        return all.length() <= LONGEST_HOST_LIST ? all : Text.some(names);
    }

    private Section worstCables(SubnetReport report) {
        return section(
                "Worst cables",
                report.worstCables().isEmpty()
                        ? "No fault of a cable was recorded."
                        : "The worst is first. Going down with a whole switch or host does not count against a cable.",
                List.of("Cable", "Drops", "Down", "Slowed", "Link errors", "Mean BER", "Serial"),
                report.worstCables(),
                MOST_CABLES,
                bad -> Section.Row.of(
                        report.timeline().name(bad.cable().ends()),
                        bad.drops() == 0 ? "" : Units.number((double) bad.drops()),
                        bad.downSeconds() == 0 ? "" : length(bad.downSeconds()),
                        bad.slowSeconds() == 0 ? "" : length(bad.slowSeconds()),
                        bad.errors() == 0 ? "" : Units.number((double) bad.errors()),
                        bad.ber() == 0 ? "" : Units.number(bad.ber()),
                        String.join(", ", report.serials().of(bad.cable()))
                                + report.serials()
                                        .lastSwap(bad.cable())
                                        .map(swap -> ", new since " + time(swap))
                                        .orElse("")));
    }

    private Section worsening(SubnetReport report) {
        Signals signals = report.signals();
        Timeline timeline = report.timeline();
        String judged = Units.number(signals.judged) + " of " + Text.count(timeline.cables.size(), "cable")
                + " had enough readings of BER or light to tell.";
        return section(
                "Cables that are getting worse",
                signals.judged == 0
                        ? "Not known: too few readings of BER or light were recorded."
                        : judged + (signals.worsening.isEmpty() ? " None of them is getting worse." : ""),
                List.of("Cable", "Serial", "Reading", "Since", "Change"),
                signals.worsening,
                MOST_ROWS,
                each -> new Section.Row(
                        List.of(
                                timeline.name(each.cable().ends()),
                                String.join(", ", report.serials().of(each.cable())),
                                each.series().name().replace(" between readings", "") + " at "
                                        + timeline.node(each.port()),
                                time(each.trend().since()),
                                Units.text(each.trend().from(), each.series().unit()) + " to "
                                        + Units.text(
                                                each.trend().to(), each.series().unit())),
                        each.trend().levels().stream()
                                .map(level -> each.trend().signal() == Signal.LIGHT ? -level : level)
                                .toList()));
    }

    private Section repairs(SubnetReport report) {
        List<Long> times = report.repairs().stream()
                .flatMap(repair -> Stream.ofNullable(repair.seconds()))
                .sorted()
                .toList();
        String lead = times.size() < 2
                ? ""
                : "A cable was out of use for "
                        + length((times.get((times.size() - 1) / 2) + times.get(times.size() / 2)) / 2.0)
                        + " in the median, and for " + length(times.get(times.size() - 1)) + " at most.";
        return section(
                "Repairs",
                report.repairs().isEmpty() ? "No cable was isolated or seen to be replaced." : lead,
                List.of("Cable", "Fault since", "Taken out", "Out for", "Result"),
                report.repairs(),
                MOST_ROWS,
                repair -> Section.Row.of(
                        report.timeline().name(repair.ends()),
                        time(repair.faultSince()),
                        time(repair.since()),
                        took(repair, report.timeline().range),
                        result(repair)));
    }

    private static String took(Repair repair, TimeRange range) {
        Instant since = repair.since();
        Long seconds = repair.seconds();
        return seconds != null
                ? length(seconds)
                : since == null
                        ? "not recorded"
                        : length(Spans.seconds(new TimeRange(since, range.until()))) + " so far";
    }

    private String result(Repair repair) {
        Serials.Swap swap = repair.swap();
        return (repair.until() == null
                        ? "Still isolated"
                        : (repair.since() == null ? "Found " : "Back ") + time(repair.until()))
                + (swap == null ? "" : "; " + swap.from() + " replaced by " + swap.to())
                + (repair.failedTrial() ? "; failed its trial" : "");
    }

    private Section tiers(SubnetReport report) {
        Fabric nodes = report.timeline().nodes;
        return section(
                "Use and congestion",
                report.tiers().isEmpty()
                        ? "No traffic counters were recorded."
                        : "Use is a share of the links' data rate. The peak is that of any one port.",
                List.of("Tier", "Data", "Mean use", "Peak", "Busiest port", "Congested at times", "Most congested"),
                report.tiers(),
                MOST_ROWS,
                tier -> Section.Row.of(
                        tier.name,
                        Double.isNaN(tier.meanPercent()) ? "" : Units.text(tier.bytes(), "bytes"),
                        use(tier.meanPercent()),
                        use(tier.peakPercent()),
                        tier.busiest()
                                .map(port -> nodes.name(port) + ", " + use(tier.percentAt(port)))
                                .orElse(""),
                        Double.isNaN(tier.meanWaits())
                                ? "not counted"
                                : Units.number((double) tier.congested()) + " of " + Text.count(tier.ports(), "port"),
                        tier.mostCongested().map(nodes::name).orElse("")));
    }

    private Section recorded(SubnetReport report) {
        Spans cutOff = report.timeline().cutOff;
        List<TimeRange> gaps = Stream.concat(
                        report.unrecorded().minus(cutOff).ranges().stream(), cutOff.ranges().stream())
                .sorted(Comparator.comparingDouble(gap -> -Spans.seconds(gap)))
                .toList();
        return section(
                "What was recorded",
                gaps.isEmpty()
                        ? "All of the time."
                        : length(report.timeline().recorded.seconds()) + " of "
                                + length(Spans.seconds(report.timeline().range)) + ". Nothing is known of these times:",
                List.of("Time", "Length", "Why"),
                gaps,
                MOST_CABLES,
                gap -> Section.Row.of(
                        time(gap),
                        length(Spans.seconds(gap)),
                        cutOff.secondsIn(gap) > 0
                                ? "serve was cut off from most of the subnet, which may have been down"
                                : "serve was not running, or its history is no longer kept"));
    }
}
