package org.ibscope.monitor.internal.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.watch.CableHistory;
import org.ibscope.mad.Guid;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.ibscope.util.UserFiles;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the open findings and the cables in the state folder, so that they outlast a restart. The files have the local port's GUID in
 * their names, since a folder may serve several fabrics in turn. A file that cannot be read or written stops nothing.
 */
public final class WatchStore {
    private final Path folder;
    private final String prefix;
    private final BackgroundWork background;
    private final Consumer<String> note;
    private @Nullable Guid port;
    private BackgroundWork.@Nullable Job<Boolean> writing;
    private boolean isLeftAlone;
    private long savedList = -1, savedState = -1;
    private volatile String lastProblem = "";

    /** A simulated fabric has files of its own, since it may be a copy of the real one. */
    public WatchStore(Path folder, boolean isSimulated, BackgroundWork background, Consumer<String> note) {
        this.folder = folder;
        this.prefix = isSimulated ? "simulated-" : "";
        this.background = background;
        this.note = note;
    }

    private Path file(String kind) {
        return folder.resolve(prefix + kind + "-" + port + ".json");
    }

    /** Gives the trackers what was saved of the fabric at a local port, unless they have that already. */
    void open(Guid localPort, CableTracker cables, FindingTracker findings, long now) {
        if (localPort.equals(port)) {
            return;
        }
        port = localPort;
        isLeftAlone = false;
        savedList = -1;
        savedState = -1;
        Map<PortId, Cable> saved = new LinkedHashMap<>();
        read(
                "cables",
                file -> file.get("cables")
                        .items()
                        .map(WatchFormat::ends)
                        .toList()
                        .forEach(cable -> saved.put(cable.a.id(), cable)));
        read("watch", file -> {
            List<TrackedFinding> open =
                    file.get("findings").items().map(WatchFormat::finding).toList();
            file.get("cables")
                    .items()
                    .map(WatchFormat::cable)
                    .toList()
                    .forEach(cable -> saved.put(cable.a.id(), cable));
            findings.restore(open, now);
        });
        cables.restore(saved.values(), now);
    }

    private void read(String kind, Consumer<JsonInput> reader) {
        Path file = file(kind);
        try {
            if (Files.exists(file)) {
                JsonInput json = JsonInput.parse(file, UserFiles.text(UserFiles.read(file)));
                if (WatchFormat.isNewer(json)) {
                    isLeftAlone = true;
                    note.accept("a later release of ibscope wrote " + file
                            + ", so this run starts without it and saves nothing there");
                } else {
                    reader.accept(json);
                }
            }
        } catch (InputException e) {
            note.accept(e.getMessage() + "; starting without what it held");
        }
    }

    /** Saves what has changed, beside the sweeps. While a write is under way, the next call does it. */
    void save(CableTracker cables, FindingTracker findings) {
        if (port == null || isLeftAlone || (writing != null && !writing.isDone())) {
            return;
        }
        if (writing != null && !writing.result(Duration.ZERO).orElse(false)) {
            savedList = -1;
            savedState = -1;
        }
        writing = null;
        Map<Path, Json> files = changedFiles(cables, findings);
        if (!files.isEmpty()) {
            writing = background.start(() -> write(files));
        }
    }

    /** The same at the end, on this thread. */
    void saveLast(CableTracker cables, FindingTracker findings) {
        boolean wasInterrupted = Thread.interrupted();
        try {
            if (port != null
                    && !isLeftAlone
                    && (writing == null
                            || writing.result(background.patience().multipliedBy(30))
                                    .isPresent())) {
                write(changedFiles(cables, findings));
            }
        } finally {
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Their streams read nothing that can change. */
    private Map<Path, Json> changedFiles(CableTracker cables, FindingTracker findings) {
        Map<Path, Json> files = new LinkedHashMap<>();
        if (savedState != cables.stateVersion() + findings.version()) {
            savedState = cables.stateVersion() + findings.version();
            files.put(
                    file("watch"),
                    WatchFormat.file("ibscope-watch")
                            .put(
                                    "findings",
                                    findings.opened().stream()
                                            .map(WatchFormat::json)
                                            .toList())
                            .put(
                                    "cables",
                                    cables.unsettled().stream()
                                            .map(WatchFormat::json)
                                            .toList()));
        }
        if (savedList != cables.listVersion()) {
            savedList = cables.listVersion();
            List<List<CableHistory.End>> ends = cables.all().stream()
                    .filter(cable -> !cable.isInternal)
                    .map(cable -> List.of(cable.a, cable.b))
                    .toList();
            files.put(
                    file("cables"),
                    WatchFormat.file("ibscope-cables")
                            .put("cables", ends.stream().map(both -> WatchFormat.ends(both.get(0), both.get(1)))));
        }
        return files;
    }

    private boolean write(Map<Path, Json> files) {
        try {
            Files.createDirectories(folder);
            files.forEach((file, json) -> UserFiles.write(file, (json.line() + "\n").getBytes(UTF_8)));
            lastProblem = "";
            return true;
        } catch (IOException | IbException e) {
            String problem = e instanceof IbException ? String.valueOf(e.getMessage()) : "cannot write in " + folder;
            if (!problem.equals(lastProblem)) {
                note.accept(problem + ", so the open findings will be lost at a restart");
            }
            lastProblem = problem;
            return false;
        }
    }
}
