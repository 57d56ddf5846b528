package org.ibscope.subnet.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Saved;
import org.ibscope.store.StoredFile;
import org.ibscope.subnet.OldFolder;
import org.ibscope.subnet.Subnet;
import org.ibscope.util.InputException;
import org.ibscope.util.JsonInput;
import org.ibscope.util.UserFiles;

/** Deals out the watch's files, the isolations and the events of release 1.1.0 to their subnets. */
final class OldFiles {
    private static final String WATCH = "(watch|cables)-0x\\p{XDigit}{16}\\.json";

    /** This file is there while the old ones are retired. A part of them must not be dealt out again. */
    private static final String COPIED = "migrated";

    static final String NAMES = COPIED + "|(simulated-)?" + WATCH + "|isolations(-sim)?\\.json|events(\\.1)?\\.jsonl";

    private final Migration old;
    private final boolean simulated;

    private OldFiles(Migration old, boolean simulated) {
        this.old = old;
        this.simulated = simulated;
    }

    static void migrate(Migration old) {
        Path copied = old.file(COPIED);
        if (Files.notExists(copied)) {
            for (boolean simulated : new boolean[] {false, true}) {
                OldFiles side = new OldFiles(old, simulated);
                // Each tells less of which subnets there are than the one before.
                OldEvents events = new OldEvents(old, simulated, side.copyWatch());
                events.findSubnets();
                side.copyIsolations();
                events.copy();
            }
            UserFiles.write(copied, new byte[0]);
            old.step();
        }
        old.files(NAMES + "|isolations(-sim)?\\.json\\.lock").stream()
                .filter(file -> !file.equals(copied))
                .forEach(old::retire);
        UserFiles.removeAbandonedDrafts(old.root());
        old.retire(copied);
    }

    /** Empty if the file is damaged. One that this user may not read stops the migration. */
    private static <T> Optional<T> unlessDamaged(Supplier<Optional<T>> reader) {
        try {
            return reader.get();
        } catch (InputException e) {
            if (e.getCause() instanceof IOException) {
                throw e;
            }
            return Optional.empty();
        }
    }

    /**
     * There is a pair of files for each local port that was ever used. A subnet gets the latest of its pairs.
     *
     * @return the ids of the subnets, by when their lists of cables were written, which is at each start
     */
    private Map<Instant, Set<String>> copyWatch() {
        Map<Instant, Set<String>> written = new HashMap<>();
        Map<String, List<Path>> pairs = old.files((simulated ? "simulated-" : "") + WATCH).stream()
                .sorted(Comparator.comparing(OldFiles::modified).reversed())
                .collect(Collectors.groupingBy(
                        file -> String.valueOf(file.getFileName()).replaceFirst(".*-", ""),
                        LinkedHashMap::new,
                        Collectors.toList()));
        for (List<Path> pair : pairs.values()) {
            Set<PortId> members = members(pair);
            // A port that never had a link knew no cables.
            if (!members.isEmpty()) {
                Subnet subnet = old.remember(simulated, members);
                for (Path file : pair) {
                    copy(file, subnet.folder().resolve(isCables(file) ? "cables.json" : "watch.json"));
                    if (isCables(file)) {
                        written.computeIfAbsent(modified(file), unused -> new HashSet<>())
                                .add(subnet.id());
                    }
                }
            }
        }
        return written;
    }

    private static Instant modified(Path file) {
        return Instant.ofEpochMilli(file.toFile().lastModified());
    }

    /** The watch's file has the cables that are down or gone. Any other cable is surely of the subnet. */
    private static Set<PortId> members(List<Path> pair) {
        List<List<PortId>> cables = new ArrayList<>();
        Set<List<PortId>> doubtful = new HashSet<>();
        for (Path file : pair) {
            List<List<PortId>> own = cables(file);
            cables.addAll(own);
            doubtful.addAll(isCables(file) ? List.of() : own);
        }
        return cables.stream()
                .min(Comparator.comparing(doubtful::contains))
                .map(start -> OldFolder.joined(start, cables))
                .orElse(Set.of());
    }

    private static boolean isCables(Path file) {
        return String.valueOf(file.getFileName()).contains("cables");
    }

    private static List<List<PortId>> cables(Path file) {
        return unlessDamaged(() -> new StoredFile(file, 1)
                        .read()
                        .map(saved -> saved.get("cables")
                                .items()
                                .map(cable -> Stream.of(cable.get("a"), cable.get("b"))
                                        .map(end -> end.get("switch").flag() ? whole(end) : Saved.portId(end))
                                        .toList())
                                .toList()))
                .orElse(List.of());
    }

    private static PortId whole(JsonInput port) {
        return new PortId(Saved.portId(port).node(), 0);
    }

    private void copy(Path from, Path to) {
        if (Files.notExists(to)) {
            UserFiles.write(to, UserFiles.read(from));
            old.step();
        }
    }

    private void copyIsolations() {
        Path file = old.isolations(simulated);
        if (Files.notExists(file)) {
            return;
        }
        // The disabled end is always a switch's.
        Optional<Map<PortId, List<JsonInput>>> bySwitch = unlessDamaged(() -> new StoredFile(file, 1)
                .read()
                .map(saved -> saved.get("isolations")
                        .items()
                        .collect(Collectors.groupingBy(
                                each -> whole(each.get("disabled")), LinkedHashMap::new, Collectors.toList()))));
        if (bySwitch.isEmpty()) {
            // Its ports are still disabled, so the commands must go on saying that it cannot be read.
            copy(file, old.remember(simulated, Set.of()).folder().resolve("isolations.json"));
            return;
        }
        List<Subnet> known = old.known(simulated);
        Set<PortId> strangers = bySwitch.get().keySet().stream()
                .filter(node -> known.stream().noneMatch(subnet -> subnet.has(node)))
                .collect(Collectors.toSet());
        if (!strangers.isEmpty()) {
            old.remember(simulated, strangers);
        }
        for (Subnet subnet : old.known(simulated)) {
            List<JsonInput> own = new ArrayList<>();
            bySwitch.get().entrySet().removeIf(each -> subnet.has(each.getKey()) && own.addAll(each.getValue()));
            if (!own.isEmpty()) {
                addIsolations(subnet.folder().resolve("isolations.json"), own);
            }
        }
    }

    /** The file may be there already, in a later format, if someone went back to 1.1.0 for a while. */
    private void addIsolations(Path target, List<JsonInput> more) {
        Optional<JsonInput> saved = new StoredFile(target, Integer.MAX_VALUE).read();
        Map<PortId, JsonInput> all = new LinkedHashMap<>();
        Stream.concat(saved.stream().flatMap(file -> file.get("isolations").items()), more.stream())
                .forEach(each -> all.put(Saved.portId(each.get("disabled")), each));
        new StoredFile(target, 1).write(json -> {
            saved.ifPresent(file ->
                    file.names().forEach(name -> json.put(name, file.get(name).copy())));
            return json.put("isolations", all.values().stream().map(JsonInput::copy));
        });
        old.step();
    }
}
