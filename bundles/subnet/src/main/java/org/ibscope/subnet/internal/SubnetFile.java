package org.ibscope.subnet.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.store.StoredFile;
import org.ibscope.subnet.Subnet;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.Text;
import org.ibscope.util.UserFiles;

/** subnet.json. A member is "GUID/PORT", since a large subnet has tens of thousands. */
final class SubnetFile {
    private record Seen(List<?> stamp, Subnet subnet) {}

    /** serve asks at each sweep. */
    private final Map<Path, Seen> seen = new ConcurrentHashMap<>();

    private static StoredFile in(Path folder) {
        return new StoredFile(folder.resolve("subnet.json"), 1);
    }

    /** If the file is lost or damaged, the rest of the folder must still be found, so it gives a subnet without members. */
    Subnet read(Path folder) {
        try {
            BasicFileAttributes file = Files.readAttributes(in(folder).path(), BasicFileAttributes.class);
            List<?> stamp = Arrays.asList(file.fileKey(), file.lastModifiedTime(), file.size());
            Seen last = seen.get(folder);
            if (last == null || !last.stamp.equals(stamp)) {
                last = new Seen(stamp, parse(folder).orElseThrow(() -> new NoSuchFileException("")));
                seen.put(folder, last);
            }
            return last.subnet;
        } catch (NoSuchFileException | InputException e) {
            if (e instanceof StoredFile.TooNew || e.getCause() instanceof IOException) {
                throw (InputException) e;
            }
            return new Subnet(String.valueOf(folder.getFileName()), folder, List.of(), Set.of());
        } catch (IOException e) {
            throw new InputException("cannot read " + in(folder).path() + ": " + UserFiles.cause(e), e);
        }
    }

    /** Why {@link #read} gave a subnet without members, if its file is damaged. */
    static Optional<String> damage(Subnet subnet) {
        try {
            if (subnet.members().isEmpty()) {
                parse(subnet.folder());
            }
            return Optional.empty();
        } catch (InputException e) {
            return Optional.of(
                    e.getMessage() + ". The subnet has lost its name; serve and isolate write the file anew");
        }
    }

    /** A name is a metric's label, and a word on the command line. */
    static String validName(String name) {
        if (!name.matches("\\w[\\w.-]{0,63}")) {
            throw new InputException(Text.quote(name)
                    + " cannot be a subnet's name: use up to 64 letters, digits, dots, hyphens and underscores,"
                    + " and begin with a letter or a digit");
        }
        return name;
    }

    private static Optional<Subnet> parse(Path folder) {
        return in(folder)
                .read()
                .map(saved -> new Subnet(
                        saved.get("name").text(SubnetFile::validName),
                        folder,
                        saved.get("localPorts")
                                .items()
                                .map(via -> new Subnet.Via(
                                        via.get("device").text(),
                                        via.get("port").number(255)))
                                .toList(),
                        saved.get("members")
                                .items()
                                .map(member -> member.text(SubnetFile::member))
                                .collect(Collectors.toSet())));
    }

    private static PortId member(String text) {
        int slash = text.indexOf('/');
        return new PortId(
                Guid.parse(text.substring(0, Math.max(0, slash))), Integer.parseInt(text.substring(slash + 1)));
    }

    static void write(Subnet subnet) {
        in(subnet.folder())
                .write(json -> json.put("name", subnet.name())
                        .put("localPorts", subnet.localPorts().stream().map(SubnetFile::json))
                        .put(
                                "members",
                                subnet.members().stream().sorted().map(each -> each.node() + "/" + each.port())));
    }

    static Json json(Subnet.Via via) {
        return Json.object().put("device", via.device()).put("port", via.port());
    }
}
