package org.ibscope.health.internal.checks;

import java.util.List;
import java.util.Optional;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.watch.CableHistory;
import org.ibscope.fabric.watch.StoredFiles;
import org.osgi.service.component.annotations.Component;

/** The files of serve that are damaged or cannot be written. */
@Component
@Finds(kind = Finds.Kind.CONFIGURATION, harm = Finds.Harm.NONE)
public final class StorageCheck implements Check {
    private static final String ADVICE =
            "Check the free space and the permissions of the state folder. Move a damaged file away, and the service starts a new one.";

    @Override
    public String id() {
        return "storage";
    }

    @Override
    public boolean opensAtOnce() {
        return true;
    }

    @Override
    public boolean closesAtOnce() {
        return true;
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return snapshot.get(StoredFiles.class)
                        .filter(files -> !files.problems().isEmpty())
                        .isPresent()
                ? Optional.empty()
                : CableHistory.lack(snapshot).or(() -> Optional.of("nothing has been stored yet"));
    }

    @Override
    public Coverage coverage(Snapshot snapshot) {
        return Coverage.ofSubnet(Evidence.JUDGED);
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        return snapshot.get(StoredFiles.class).orElseThrow().problems().entrySet().stream()
                .flatMap(file -> file.getValue().stream()
                        .map(problem -> new Finding(Severity.WARNING, problem, ADVICE, List.of()).about(file.getKey())))
                .toList();
    }
}
