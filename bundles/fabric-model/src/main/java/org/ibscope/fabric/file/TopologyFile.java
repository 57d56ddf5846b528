package org.ibscope.fabric.file;

import java.nio.file.Path;
import java.util.List;
import org.ibscope.fabric.Fabric;
import org.ibscope.util.InputException;
import org.ibscope.util.JsonInput;
import org.ibscope.util.Text;
import org.ibscope.util.UserFiles;
import org.jspecify.annotations.Nullable;

/** Reads a saved fabric in whichever form it has. */
public final class TopologyFile {
    /** Begins a comment that says what was unread when the file was saved. It reads back as a gap. */
    public static final String INCOMPLETE = "Incomplete: ";

    private TopologyFile() {}

    /** What a file holds: a fabric, and if it is a snapshot, its whole JSON. */
    public record Content(Fabric fabric, @Nullable JsonInput snapshot) {}

    /**
     * Reads a snapshot, topology's JSON, or ibnetdiscover's plain, {@code -g}, {@code -f} or {@code -p} output, its cache, or ibsim's short form. A file
     * that is cut short gives what it holds, with a gap.
     *
     * @throws InputException if the file cannot be read, is damaged, or is no topology
     */
    public static Fabric read(Path file) {
        return open(file).fabric;
    }

    /** As {@link #read}, for a caller that wants a snapshot's other data too. */
    public static Content open(Path file) {
        return parse(file, UserFiles.read(file));
    }

    /** The same for a file that has been read already, as a pipe can be only once. */
    public static Content parse(Path file, byte[] bytes) {
        if (CacheFile.isCache(bytes)) {
            return new Content(CacheFile.decode(file, bytes), null);
        }

        String text = UserFiles.text(bytes);
        if (JsonInput.isObject(text)) {
            JsonInput root = JsonInput.parse(file, text);
            return SnapshotFile.is(root)
                    ? new Content(SnapshotFile.fabric(root), root)
                    : new Content(TopologyJson.read(root), null);
        }
        return new Content(readText(file, text), null);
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
