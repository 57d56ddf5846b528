package org.ibscope.certify.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.ibscope.store.StoredFile;
import org.ibscope.util.InputException;
import org.ibscope.util.JsonInput;
import org.ibscope.util.Text;
import org.ibscope.util.UserFiles;

/**
 * What a burn-in keeps after each reading, for --resume and --retest.
 *
 * @param passed those of the cables that have passed a whole window
 * @param subnets each subnet's first reading, in the order in which they are read
 */
record SavedProgress(
        Criteria criteria,
        Duration window,
        Instant since,
        List<CableResult> cables,
        List<CableResult> passed,
        List<JsonInput> subnets) {
    private static final int VERSION = 1;

    static SavedProgress read(Path file) {
        JsonInput saved = new StoredFile(file, VERSION)
                .read()
                .orElseThrow(() ->
                        new InputException("there is no earlier burn-in to go on from: " + file + " does not exist"));
        List<CableResult> cables =
                saved.get("cables").items().map(CableResult::read).toList();
        Instant since = Times.instant(saved.get("since"));
        boolean isFinished = saved.get("finished").flag();
        return new SavedProgress(
                Criteria.read(saved.get("criteria")),
                Duration.ofMillis(saved.get("windowMillis").number(Long.MAX_VALUE)),
                since,
                cables,
                cables.stream()
                        .filter(result -> result.verdict() == Verdict.PASS
                                && (isFinished || result.since().isBefore(since)))
                        .toList(),
                saved.get("subnets").items().toList());
    }

    static void write(Path file, Certificate certificate, List<SubnetWindow> subnets) {
        new StoredFile(file, VERSION)
                .write(json -> json.put("criteria", certificate.criteria().json())
                        .put("windowMillis", certificate.window().toMillis())
                        .put("since", certificate.since())
                        .put("finished", certificate.isFinished())
                        .put("cables", certificate.measured().stream().map(CableResult::json))
                        .put("subnets", subnets.stream().map(SubnetWindow::json)));
    }

    /** Keeps one earlier burn-in, so that a forgotten --resume costs nothing. */
    static void setAside(Path file) {
        if (Files.isRegularFile(file)) {
            UserFiles.write(file.resolveSibling(file.getFileName() + ".old"), UserFiles.read(file));
        }
    }

    /** Refuses to add to results that were judged by other rules. */
    void requireSame(Criteria now, Path file) {
        List<String> differences = now.differences(criteria);
        if (!differences.isEmpty()) {
            throw new InputException("the burn-in in " + file + " " + Text.some(differences)
                    + ". Give the same options, or begin a new one");
        }
    }
}
