package org.ibscope.jobs.internal.explain;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.names.HostList;
import org.ibscope.jobs.internal.JobPaths;
import org.ibscope.jobs.internal.explain.LogEnds.End;
import org.ibscope.jobs.internal.explain.LogEnds.Located;
import org.ibscope.jobs.internal.log.JobLog;
import org.ibscope.jobs.internal.log.JobLog.Failure;
import org.ibscope.jobs.log.LogEntry;
import org.ibscope.jobs.log.LogEntry.Kind;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.Json;
import org.ibscope.util.Text;
import org.ibscope.util.TimeRange;
import org.jspecify.annotations.Nullable;

/** A job's logs as evidence. Of a log with several incidents, the last counts. */
final class LogEvidence implements JobEvidence {
    private final JobLog log;
    private final @Nullable TimeRange run;
    private final List<Failure> failures;
    private final int earlier;
    /** The time of the first error that may be the fabric's, if the log has times. */
    private final @Nullable Instant logged;

    /** @param run the job's time, if a job was named */
    LogEvidence(JobLog log, UnaryOperator<String> resolver, @Nullable TimeRange run) {
        this.log = log;
        this.run = run;
        List<Failure> all = log.failures(resolver);
        Instant last = times(all).max(Comparator.naturalOrder()).orElse(null);
        failures = all.stream()
                .filter(each -> !JobLog.isLaterIncident(each.time(), last))
                .toList();
        earlier = all.size() - failures.size();
        logged = times(ofFabric()).min(Comparator.naturalOrder()).orElse(null);
    }

    private static Stream<Instant> times(List<Failure> some) {
        return some.stream().flatMap(each -> Stream.ofNullable(each.time()));
    }

    boolean hasErrors() {
        return !failures.isEmpty();
    }

    private List<Failure> of(Kind... kinds) {
        List<Kind> wanted = List.of(kinds);
        return failures.stream()
                .filter(each -> wanted.contains(each.entry().kind()))
                .toList();
    }

    private List<Failure> ofFabric() {
        return of(Kind.NO_ANSWER, Kind.PORT_FAILED);
    }

    @Override
    public List<String> hosts(Fabric fabric) {
        LogEnds ends = new LogEnds(fabric, List.of());
        return ofFabric().stream()
                .map(each -> ends.locate(each, null))
                .filter(Located::isInFabric)
                .flatMap(Located::ends)
                .map(End::host)
                .distinct()
                .filter(ends::hasHost)
                .sorted(HostList.ORDER)
                .toList();
    }

    @Override
    public Optional<TimeRange> time() {
        return Optional.ofNullable(run == null ? logged : null)
                .map(time -> new TimeRange(time.minus(LogClues.BEFORE), time.plus(LogClues.AFTER)));
    }

    @Override
    public Testimony judge(JobPaths job, Recording recording) {
        Instant failed = logged != null || run == null || run.until().equals(TimeRange.NO_END) ? logged : run.until();
        LogEnds ends = new LogEnds(
                job.planes().merged(),
                recording.lids().stream()
                        .map(each -> new Recording.LidPeriod(
                                job.planes().whole(each.port()), each.lid(), each.lmc(), each.since()))
                        .toList());
        List<Located> located =
                ofFabric().stream().map(each -> ends.locate(each, failed)).toList();
        LogClues found = new LogClues(located, job, recording, failed);
        List<String> remarks = new ArrayList<>(found.remarks);
        boolean isElsewhere = !located.isEmpty() && located.stream().noneMatch(Located::isInFabric);
        if (isElsewhere) {
            remarks.add(elsewhere());
        } else if (!located.isEmpty() && recording instanceof ReportAsRecording) {
            if (failed == null) {
                remarks.add("Log: its errors have no time. Give --at or --job to see what the history has of them.");
            }
            if (ofFabric().stream().anyMatch(each -> each.entry().peer().startsWith(LogEntry.LID))) {
                remarks.add(
                        "Log: its LIDs were not looked up in the history. If LIDs have changed since, the suspect is wrong.");
            }
        }
        return testimony(found.clues, remarks, isElsewhere || found.leavesOpen());
    }

    @Override
    public Testimony withoutHosts() {
        boolean hasSome = !ofFabric().isEmpty();
        return testimony(List.of(), hasSome ? List.of(elsewhere()) : List.of(), hasSome);
    }

    private String elsewhere() {
        return "Log: the adapters that failed are not in this fabric: "
                + Text.some(ofFabric().stream()
                        .map(each -> (each.entry().host() + " " + each.entry().device()).strip())
                        .map(name -> name.isEmpty() ? "an unnamed host" : name)
                        .distinct()
                        .toList())
                + ". They may be down, in another fabric, or under other names. See "
                + ofFabric().get(0).quote();
    }

    private Testimony testimony(List<Clue> clues, List<String> first, boolean isOpen) {
        List<String> remarks = new ArrayList<>(first);
        remark(remarks, Kind.HOST_ERROR, "That is an error in a host, and not the fabric's.");
        remark(remarks, Kind.ROCE_ERROR, "That was on RoCE (Ethernet), and not on the InfiniBand fabric.");
        remark(remarks, Kind.OTHER_ERROR, "That does not tell whether the fabric is at fault.");
        Set<String> flushed = of(Kind.FLUSH).stream()
                .map(each -> each.entry().host())
                .filter(host -> !host.isEmpty())
                .collect(Collectors.toCollection(HashSet::new));
        failures.stream()
                .filter(each -> each.entry().kind() != Kind.FLUSH)
                .forEach(each -> flushed.removeAll(
                        List.of(each.entry().host(), each.entry().peer())));
        if (!clues.isEmpty() && !flushed.isEmpty()) {
            remarks.add("Log: further victims, with only flushes: " + HostList.compress(flushed) + ".");
        }
        boolean onlyFlushes = hasErrors() && of(Kind.FLUSH).size() == failures.size();
        if (onlyFlushes) {
            remarks.add("Log: it has only flushes, which follow another error. Give the logs of all ranks. See "
                    + failures.get(0).quote());
        } else if (!hasErrors()) {
            remarks.add("Log: no InfiniBand error of " + String.join(" or ", log.libraries()) + " is in "
                    + Text.some(log.files()) + ". NCCL prints its errors only with NCCL_DEBUG=WARN or INFO.");
        }
        if (earlier > 0) {
            remarks.add("Log: ignored " + Text.count(earlier, "error") + " from over 10 minutes before the last one.");
        }
        if (log.outsideRun() > 0) {
            remarks.add("Log: ignored " + Text.count(log.outsideRun(), "error")
                    + " dated outside the job's run. If the hosts are in another time zone, set TZ to theirs.");
        }
        if (log.isCut()) {
            remarks.add("Log: only the first " + JobLog.MOST_ERRORS + " different errors were read.");
        }
        return new Testimony(
                "log",
                clues,
                remarks,
                Json.object()
                        .put("files", log.files())
                        .put("failed", logged)
                        .put("errors", failures.stream().map(LogEvidence::json).toList()),
                isOpen
                        || onlyFlushes
                        || log.isCut()
                        || (!hasErrors() && log.outsideRun() > 0)
                        || !of(Kind.OTHER_ERROR).isEmpty());
    }

    private void remark(List<String> remarks, Kind kind, String meaning) {
        of(kind).stream()
                .collect(Collectors.groupingBy(each -> each.entry().error(), LinkedHashMap::new, Collectors.toList()))
                .forEach((error, own) -> {
                    String hosts = HostList.compress(own.stream()
                            .map(each -> each.entry().host())
                            .filter(host -> !host.isEmpty())
                            .distinct()
                            .toList());
                    remarks.add("Log: " + error + (hosts.isEmpty() ? "" : " on " + hosts) + ". " + meaning
                            + (error.contains("protection") ? " Check that PCIe ACS is off." : "") + " See "
                            + own.get(0).quote());
                });
    }

    private static Json json(Failure failure) {
        LogEntry entry = failure.entry();
        return Json.object()
                .put("kind", entry.kind().name().toLowerCase(Locale.ROOT).replace("_", "-"))
                .put("error", entry.error())
                .put("host", entry.host())
                .put("device", entry.device())
                .put("peer", entry.peer())
                .put("time", failure.time())
                .put("file", failure.file())
                .put("line", failure.line());
    }
}
