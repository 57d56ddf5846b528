package org.ibscope.report.internal;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.watch.Event;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.Json;

/** All that the report says of one subnet. */
record SubnetReport(
        String name,
        Timeline timeline,
        Serials serials,
        Availability availability,
        List<Outage> outages,
        List<BadCable> worstCables,
        Signals signals,
        List<Repair> repairs,
        List<TierUse> tiers) {
    /** @param log the subnet's event log, which also has what commands did while serve was not running */
    static SubnetReport of(String name, Recording recording, List<Event> log) {
        Timeline timeline = new Timeline(recording);
        Serials serials = new Serials(recording);
        Availability availability = Availability.of(timeline);
        Signals signals = new Signals(recording, timeline, serials);
        List<Event> events = Stream.concat(log.stream(), recording.events(Repair.EVENTS).stream())
                .filter(event ->
                        Repair.EVENTS.contains(event.type()) && !event.time().isAfter(timeline.range.until()))
                .collect(Collectors.toMap(
                        event -> List.of(event.time().toEpochMilli(), event.type(), event.message()),
                        event -> event,
                        (first, again) -> first,
                        LinkedHashMap::new))
                .values()
                .stream()
                .sorted(Comparator.comparing(Event::time))
                .toList();
        List<Repair> repairs = Repair.all(events, serials, recording.findings(), timeline);
        return new SubnetReport(
                name,
                timeline,
                serials,
                availability,
                Outage.all(timeline, availability, repairs),
                BadCable.all(recording, timeline, availability, signals),
                signals,
                repairs,
                TierUse.all(recording, timeline));
    }

    double recordedPercent() {
        return timeline.recorded.isEmpty() ? 0 : 100 * (timeline.recorded.seconds() / Spans.seconds(timeline.range));
    }

    Spans unrecorded() {
        return Spans.of(timeline.range).minus(timeline.recorded);
    }

    /** Its entry of {@code subnets}. */
    Json summary() {
        return Json.object()
                .put("name", name)
                .put("recordedPercent", recordedPercent())
                .put("unrecorded", unrecorded().ranges().stream().map(Spans::json))
                .put("cutOff", timeline.cutOff.ranges().stream().map(Spans::json))
                .put("availability", availability.json())
                .put("unseenCableSeconds", Math.round(timeline.unseenSeconds()))
                .put("removedCables", timeline.removed.stream().map(timeline::json))
                .put("cablesWithTrend", signals.judged);
    }
}
