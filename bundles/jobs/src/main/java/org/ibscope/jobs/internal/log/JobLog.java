package org.ibscope.jobs.internal.log;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPInputStream;
import org.ibscope.jobs.log.LogEntry;
import org.ibscope.jobs.log.LogEntry.Kind;
import org.ibscope.jobs.log.LogReader;
import org.ibscope.util.TimeRange;
import org.jspecify.annotations.Nullable;

/** The distinct errors in a job's logs. It holds a bounded number of them, however long the logs are. */
public final class JobLog {
    public static final int MOST_ERRORS = 50_000;
    public static final Duration TO_RESOLVE = Duration.ofSeconds(3);
    private static final int LONGEST_QUOTE = 400;

    /** An error, with its first line in the last incident that had it. */
    public record Failure(
            LogEntry entry,
            String file,
            long line,
            String text,
            @Nullable Instant time) {
        /** "job.out line 7: ..." */
        public String quote() {
            return file + " line " + line + ": " + text;
        }

        private Failure with(Kind kind, String peer, String quoted) {
            return new Failure(
                    new LogEntry(kind, entry.host(), entry.device(), peer, entry.error()), file, line, quoted, time);
        }
    }

    private final List<LogReader> readers;
    private final @Nullable TimeRange run;
    private final List<String> files = new ArrayList<>();
    private final Map<LogEntry, Failure> failures = new LinkedHashMap<>();
    /** By host: an error whose peer may come on the next line. */
    private final Map<String, Failure> waiting = new LinkedHashMap<>();
    /** An address that several hosts claim, as in containers, has an empty name. */
    private final Map<String, String> hostsByAddress = new HashMap<>();

    private final Set<String> onRoce = new HashSet<>();
    private boolean isCut;
    private long outsideRun;

    /** @param run errors that are dated outside it are ignored, as those of a job's earlier runs must be */
    public JobLog(List<LogReader> readers, @Nullable TimeRange run) {
        this.readers = readers;
        this.run = run;
    }

    /** Reads plain or gzipped text. The stream stays open. */
    public void read(String file, InputStream source) throws IOException {
        // GZIPInputStream looks for a further member only if bytes are available, which a pipe may deny.
        InputStream in = new BufferedInputStream(source) {
            @Override
            public synchronized int available() {
                return 1;
            }

            @Override
            public void close() {}
        };
        in.mark(4);
        String magic = HexFormat.of().formatHex(in.readNBytes(4));
        in.reset();
        if (magic.matches("28b52ffd|fd377a58|425a683.|504b0304|04224d18|fffe.*|feff.*")) {
            throw new IOException("it is neither plain text in utf-8 nor gzip; unpack or convert it first");
        }
        try (InputStream text = magic.startsWith("1f8b") ? new GZIPInputStream(in, 1 << 16) : in) {
            MarkedLines.read(
                    text,
                    readers.stream().flatMap(each -> each.markers().stream()).toList(),
                    (line, number) -> take(file, number, line));
        }
        waiting.values().forEach(this::keep);
        waiting.clear();
        files.add(file);
    }

    private void take(String file, long number, String raw) {
        String line = raw.indexOf('\033') < 0 ? raw : raw.replaceAll("\033\\[[\\d;]*[A-Za-z]", "");
        // A log that was pasted from a ticket or a chat has such blanks.
        line = line.replace('\u00a0', ' ');
        for (LogReader reader : readers) {
            for (LogEntry entry : reader.read(line)) {
                take(entry, file, number, line);
            }
        }
    }

    private void take(LogEntry entry, String file, long number, String line) {
        if (failures.size() + waiting.size() >= MOST_ERRORS
                || hostsByAddress.size() + onRoce.size() >= 4 * MOST_ERRORS) {
            isCut = true;
            return;
        }
        switch (entry.kind()) {
            case OWN_ADDRESS ->
                hostsByAddress.merge(entry.peer(), entry.host(), (one, other) -> one.equals(other) ? one : "");
            case ONLY_ROCE -> onRoce.add(entry.host());
            case PEER -> {
                Failure first = waiting.remove(entry.host());
                if (first != null) {
                    keep(
                            entry.peer().isEmpty()
                                    ? first
                                    : first.with(
                                            first.entry.kind(), entry.peer(), first.text + " ... " + entry.peer()));
                }
            }
            default -> {
                String text = line.substring(Math.max(0, line.length() - LONGEST_QUOTE))
                        .strip();
                Failure failure =
                        new Failure(entry, file, number, text, entry.kind() == Kind.FLUSH ? null : LogTimes.of(line));
                Failure complete = entry.peer().isEmpty() ? waiting.put(entry.host(), failure) : failure;
                if (complete != null) {
                    keep(complete);
                }
            }
        }
    }

    private void keep(Failure failure) {
        if (run != null && failure.time != null && !run.contains(failure.time)) {
            outsideRun++;
        } else if (failure.entry.kind() == Kind.FLUSH) {
            failures.putIfAbsent(new LogEntry(Kind.FLUSH, failure.entry.host(), "", "", ""), failure);
        } else {
            failures.merge(failure.entry, failure, (old, fresh) -> isLaterIncident(old.time, fresh.time) ? fresh : old);
        }
    }

    /** Whether two errors are too far apart to have one cause. */
    public static boolean isLaterIncident(@Nullable Instant one, @Nullable Instant other) {
        return one != null && other != null && other.isAfter(one.plus(Duration.ofMinutes(10)));
    }

    /** The errors, with hosts' names in place of the peers' addresses where the logs or the resolver know them. */
    public List<Failure> failures(UnaryOperator<String> resolver) {
        List<Failure> all = failures.values().stream()
                .map(each -> each.entry.kind() != Kind.FLUSH && onRoce.contains(each.entry.host())
                        ? each.with(Kind.ROCE_ERROR, each.entry.peer(), each.text)
                        : each)
                .toList();
        Map<String, String> names = new HashMap<>(hostsByAddress);
        names.putAll(AddressNames.resolve(
                all.stream()
                        .filter(each -> each.entry.kind() == Kind.NO_ANSWER)
                        .map(each -> each.entry.peer())
                        .filter(peer -> !names.containsKey(peer))
                        .distinct()
                        .toList(),
                resolver,
                TO_RESOLVE));
        return all.stream()
                .map(each -> each.with(
                        each.entry.kind(), names.getOrDefault(each.entry.peer(), each.entry.peer()), each.text))
                .toList();
    }

    public List<String> files() {
        return files;
    }

    public List<String> libraries() {
        return readers.stream().map(LogReader::name).sorted().toList();
    }

    /** Whether there were more distinct errors than it holds. */
    public boolean isCut() {
        return isCut;
    }

    /** How many errors were ignored for their time. */
    public long outsideRun() {
        return outsideRun;
    }
}
