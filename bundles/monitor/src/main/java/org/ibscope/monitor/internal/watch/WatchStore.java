package org.ibscope.monitor.internal.watch;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.watch.CableHistory;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.store.StoredFile;
import org.ibscope.subnet.StoreHealth;
import org.ibscope.subnet.Subnet;
import org.ibscope.subnet.Subnets;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.jspecify.annotations.Nullable;

/**
 * Tells which subnet one watch is looking at, and keeps its open findings and cables in that subnet's folder, so that they
 * outlast a restart. A file that cannot be read or written stops nothing, and is a finding.
 */
public final class WatchStore {

    private static final String FINDINGS = "watch.json", CABLES = "cables.json", IDENTITY = "subnet.json";
    private static final int VERSION = 1;

    private final Subnets subnets;
    private final StoreHealth health;
    private final BackgroundWork background;
    private final Consumer<String> note;

    private @Nullable Subnet subnet;
    private BackgroundWork.@Nullable Job<Boolean> writing;
    private boolean isLeftAlone;
    private long savedList = -1, savedState = -1;

    /** Set while the last scan could not be remembered. */
    private @Nullable Runnable rememberAgain;

    public WatchStore(Subnets subnets, StoreHealth health, BackgroundWork background, Consumer<String> note) {
        this.subnets = subnets;
        this.health = health;
        this.background = background;
        this.note = note;
    }

    /** Empty until a scan has ended. */
    Optional<Subnet> subnet() {
        return Optional.ofNullable(subnet);
    }

    /** Takes a scan. If it is of another subnet than the last, the trackers get what was saved of that one, and it returns true. */
    boolean follow(Fabric fabric, LocalPort port, CableTracker cables, FindingTracker findings, long now) {
        return follow(remember(fabric, port), cables, findings, now);
    }

    boolean follow(Subnet found, CableTracker cables, FindingTracker findings, long now) {
        boolean isOther = subnet == null || !subnet.id().equals(found.id());
        if (isOther) {
            saveLast(cables, findings);
            load(found.folder(), cables, findings, now);
        }
        subnet = found;
        return isOther;
    }

    private Subnet remember(Fabric fabric, LocalPort port) {
        try {
            Subnet found = subnets.remember(fabric, port);
            health.worked(found.folder().resolve(IDENTITY));
            rememberAgain = null;
            return found;
        } catch (InputException e) {
            Subnet found = subnets.of(fabric, port);
            // One that is not on the disk would get another folder whenever its first switch is out of sight.
            Subnet own = subnet != null && found.members().stream().anyMatch(subnet::has) ? subnet : found;
            fail(
                    own.folder().resolve(IDENTITY),
                    e.getMessage() + ", so this subnet may not be recognized after a restart");
            rememberAgain = () -> remember(fabric, port);
            return own;
        }
    }

    private void fail(Path file, String problem) {
        if (health.failed(file, problem)) {
            note.accept(problem);
        }
    }

    private void load(Path folder, CableTracker cables, FindingTracker findings, long now) {
        isLeftAlone = false;
        savedList = -1;
        savedState = -1;
        Map<PortId, Cable> saved = new LinkedHashMap<>();
        List<TrackedFinding> open = new ArrayList<>();
        read(
                folder.resolve(CABLES),
                file -> file.get("cables")
                        .items()
                        .map(WatchFormat::ends)
                        .toList()
                        .forEach(cable -> saved.put(cable.a.id(), cable)));
        read(folder.resolve(FINDINGS), file -> {
            open.addAll(file.get("findings").items().map(WatchFormat::finding).toList());
            file.get("cables")
                    .items()
                    .map(WatchFormat::cable)
                    .toList()
                    .forEach(cable -> saved.put(cable.a.id(), cable));
        });
        findings.restore(open, now);
        cables.restore(saved.values(), now);
    }

    private void read(Path file, Consumer<JsonInput> reader) {
        try {
            new StoredFile(file, VERSION).read().ifPresent(reader);
        } catch (StoredFile.TooNew e) {
            isLeftAlone = true;
            fail(file, e.getMessage() + ". This run starts without it, and saves no findings");
        } catch (InputException e) {
            fail(file, e.getMessage() + "; starting without what it held");
        }
    }

    /** By the name of each of the subnet's files, whoever writes it, what is wrong with it. */
    Map<String, Optional<String>> files() {
        return subnet == null ? Map.of() : health.of(subnet.folder());
    }

    /** Saves what has changed, beside the sweeps. While a write is under way, the next call does it. */
    void save(CableTracker cables, FindingTracker findings) {
        if (rememberAgain != null) {
            rememberAgain.run();
        }
        if (subnet == null || isLeftAlone || (writing != null && !writing.isDone())) {
            return;
        }
        forgetFailedWrite(Duration.ZERO);
        Map<Path, UnaryOperator<Json>> files = changedFiles(subnet.folder(), cables, findings);
        if (!files.isEmpty()) {
            writing = background.start(() -> write(files));
        }
    }

    /** Returns false if a write is still under way. */
    private boolean forgetFailedWrite(Duration patience) {
        Optional<Boolean> worked = writing == null ? Optional.of(true) : writing.result(patience);
        if (!worked.orElse(false)) {
            savedList = -1;
            savedState = -1;
        }
        writing = null;
        return worked.isPresent();
    }

    /** The same at the end, on this thread. */
    void saveLast(CableTracker cables, FindingTracker findings) {
        boolean wasInterrupted = Thread.interrupted();
        try {
            if (subnet != null
                    && !isLeftAlone
                    && forgetFailedWrite(background.patience().multipliedBy(30))) {
                write(changedFiles(subnet.folder(), cables, findings));
            }
        } finally {
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** What they write reads nothing that can change. */
    private Map<Path, UnaryOperator<Json>> changedFiles(Path folder, CableTracker cables, FindingTracker findings) {
        Map<Path, UnaryOperator<Json>> files = new LinkedHashMap<>();
        if (savedState != cables.stateVersion() + findings.version()) {
            savedState = cables.stateVersion() + findings.version();
            List<Json> open = findings.opened().stream().map(WatchFormat::json).toList();
            List<Json> unsettled =
                    cables.unsettled().stream().map(WatchFormat::json).toList();
            files.put(
                    folder.resolve(FINDINGS), file -> file.put("findings", open).put("cables", unsettled));
        }
        if (savedList != cables.listVersion()) {
            savedList = cables.listVersion();
            List<List<CableHistory.End>> ends = cables.all().stream()
                    .filter(cable -> !cable.isInternal)
                    .map(cable -> List.of(cable.a, cable.b))
                    .toList();
            files.put(
                    folder.resolve(CABLES),
                    file -> file.put("cables", ends.stream().map(both -> WatchFormat.ends(both.get(0), both.get(1)))));
        }
        return files;
    }

    private boolean write(Map<Path, UnaryOperator<Json>> files) {
        boolean worked = true;
        for (Map.Entry<Path, UnaryOperator<Json>> file : files.entrySet()) {
            try {
                new StoredFile(file.getKey(), VERSION).write(file.getValue());
                health.worked(file.getKey());
            } catch (InputException e) {
                fail(file.getKey(), e.getMessage() + ", so the open findings will be lost at a restart");
                worked = false;
            }
        }
        return worked;
    }
}
