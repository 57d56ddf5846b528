package org.ibscope.saved.internal;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ibscope.fabric.check.SavedRoutes;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.SnapshotReader;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.ibscope.util.UserFiles;
import org.osgi.service.component.annotations.Component;

/** Tells the files of ibdiagnet, OpenSM and iblinkinfo apart, by what is in them. */
@Component
public final class SavedFabricReader implements SnapshotReader {
    /** A file shows what it is within this many bytes, banners and warnings included. */
    private static final int HEAD = 32 << 10;

    private static final Pattern COLOUR = Pattern.compile("\\e\\[[0-9;]*[mK]");

    @Override
    public Optional<Snapshot> read(Input input) {
        Path path = input.path();
        if (input.isFolder()) {
            return folder(path);
        }
        int length = Math.min(input.bytes().length, HEAD);
        List<String> head = UserFiles.text(Arrays.copyOf(input.bytes(), length))
                .lines()
                .map(SavedFabricReader::plain)
                .toList();
        Optional<LineParser> parser = Stream.<LineParser>of(
                        new DbCsv(path), new SubnetList(path), new LinkInfoText(path))
                .filter(each -> head.stream().anyMatch(each::recognizes))
                .findFirst();
        if (parser.isEmpty()) {
            OtherFormats.refuse(path, head);
            return Optional.empty();
        }
        int number = 0;
        for (String line : (Iterable<String>) input.text().lines()::iterator) {
            try {
                parser.get().take(plain(line), ++number);
            } catch (InputException e) {
                throw InputException.at(path, number, e.getMessage());
            }
        }
        return Optional.of(parser.get().end());
    }

    /** A terminal's log has colours, and a paste from a ticket has no-break spaces. */
    private static String plain(String line) {
        return COLOUR.matcher(line).replaceAll("").replace('\u00a0', ' ').strip();
    }

    /** Its files are read a line at a time, since a large fabric's db_csv is mostly sections that are not needed. */
    private static Optional<Snapshot> folder(Path folder) {
        List<Path> files = UserFiles.filesAt(folder);
        Optional<Path> database = only(files, ".db_csv");
        Path file = database.or(() -> only(files, ".lst")).orElse(null);
        if (file == null) {
            only(files, ".ibnetdiscover").ifPresent(topology -> {
                throw new InputException(folder + " has no .db_csv and no .lst; give " + topology + " instead");
            });
            return Optional.empty();
        }
        LineParser parser = database.isPresent() ? new DbCsv(file) : new SubnetList(file);
        UserFiles.streamLines(file, parser::take);
        Snapshot snapshot = parser.end();
        // Without -r, ibdiagnet may leave a file that has only comments.
        return Optional.of(only(files, ".fdbs")
                .filter(OtherFormats::hasTables)
                .map(tables -> snapshot.with(SavedRoutes.class, new SavedRoutes(tables)))
                .orElse(snapshot));
    }

    private static Optional<Path> only(List<Path> files, String suffix) {
        List<Path> found = files.stream()
                .filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(suffix))
                .toList();
        if (found.size() > 1) {
            throw new InputException("the folder has several " + suffix + " files; name one of " + Text.all(found));
        }
        return found.stream().findFirst();
    }
}
