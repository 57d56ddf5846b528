package org.ibscope.fabric.file;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.SnapshotReader;
import org.ibscope.util.InputException;
import org.ibscope.util.JsonInput;
import org.ibscope.util.Text;

/** Reads a saved fabric in one of the forms that ibscope itself knows. {@link FabricFiles} knows other bundles' too. */
public final class TopologyFile {
    /** Begins a comment that says what was unread when the file was saved. It reads back as a gap. */
    public static final String INCOMPLETE = "Incomplete: ";

    private TopologyFile() {}

    /** Each is empty for what is not in its format. Text comes last, since it explains why a file is no topology. */
    private static final List<SnapshotReader> READERS = List.of(TopologyFile::readCache, TopologyFile::readJson);

    /**
     * Reads a snapshot, topology's JSON, or ibnetdiscover's plain, {@code -g}, {@code -f} or {@code -p} output, its cache, or ibsim's short form. A file
     * that is cut short gives what it holds, with a gap.
     *
     * @throws InputException if the file cannot be read, is damaged, or is no topology
     */
    public static Fabric read(Path file) {
        return read(SnapshotReader.Input.of(file)).fabric();
    }

    /** The same with all else that a snapshot holds. */
    public static Snapshot read(SnapshotReader.Input input) {
        if (input.isFolder()) {
            throw new InputException("cannot read " + input.path() + ": is a directory");
        }
        return READERS.stream()
                .flatMap(reader -> reader.read(input).stream())
                .findFirst()
                .orElseGet(() -> Snapshot.of(readText(input.path(), input.text())));
    }

    private static Optional<Snapshot> readCache(SnapshotReader.Input input) {
        return CacheFile.isCache(input.bytes())
                ? Optional.of(Snapshot.of(CacheFile.decode(input.path(), input.bytes())))
                : Optional.empty();
    }

    private static Optional<Snapshot> readJson(SnapshotReader.Input input) {
        if (!JsonInput.isObject(input.text())) {
            return Optional.empty();
        }
        JsonInput root = JsonInput.parse(input.path(), input.text());
        return Optional.of(SnapshotFile.is(root) ? SnapshotFile.snapshot(root) : Snapshot.of(TopologyJson.read(root)));
    }

    private static Fabric readText(Path file, String text) {
        List<Line> lines = Line.split(text);
        for (Line line : lines) {
            if (RecordReader.recognizes(line)) {
                return RecordReader.read(file, lines);
            }
            if (PortListReader.recognizes(line)) {
                return PortListReader.read(file, lines);
            }
        }
        if (text.indexOf('\0') >= 0) {
            throw InputException.at(file, 1, "not a topology: the file is binary");
        }
        Line first = lines.stream()
                .filter(line -> !line.text().startsWith("#"))
                .findFirst()
                .orElseThrow(() -> InputException.at(
                        file, 1, "not a topology: the file " + (lines.isEmpty() ? "is empty" : "holds only comments")));
        throw InputException.at(
                file,
                first.number(),
                "not a topology: it begins with " + Text.quote(first.text())
                        + ", and no line describes a node as ibnetdiscover or ibsim do");
    }
}
