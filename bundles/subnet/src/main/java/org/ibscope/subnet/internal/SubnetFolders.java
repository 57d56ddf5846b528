package org.ibscope.subnet.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.ibscope.store.LockFile;
import org.ibscope.subnet.Subnet;
import org.ibscope.subnet.Subnet.Via;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.ibscope.util.UserFiles;
import org.slf4j.LoggerFactory;

/** The folder subnets/. It is looked at anew at each call, since other processes change it. */
final class SubnetFolders {
    final Path folder;
    private final SubnetFile files = new SubnetFile();

    SubnetFolders(Path state) {
        folder = state.resolve("subnets");
    }

    List<Subnet> known() {
        if (Files.notExists(folder)
                || Files.isRegularFile(folder.resolveSibling(".").normalize())) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(Files::isDirectory)
                    .map(files::read)
                    .sorted(Comparator.comparing(Subnet::name))
                    .toList();
        } catch (IOException e) {
            throw new InputException("cannot read " + folder + ": " + UserFiles.cause(e), e);
        }
    }

    Subnet remember(Identity scan) {
        try (LockFile unused = lock()) {
            List<Subnet> known = known();
            known.forEach(each -> SubnetFile.damage(each)
                    .map(Text::printable)
                    .ifPresent(problem -> LoggerFactory.getLogger(getClass()).warn(problem)));
            Subnet found = scan.find(folder, known);
            List<Subnet> others = new ArrayList<>(known);
            others.removeIf(each -> each.id().equals(found.id()));
            Subnet own = scan.addTo(found, others);
            writeChanged(Stream.concat(Stream.of(own), others.stream().map(scan::takeFrom)), known);
            return own;
        }
    }

    /** Notes that a local port has led to a subnet, where there is no scan to tell. */
    void reached(String id, Via via) {
        Identity port = new Identity(Set.of(), via);
        try (LockFile unused = lock()) {
            List<Subnet> known = known();
            writeChanged(
                    known.stream()
                            .map(each -> each.id().equals(id)
                                    ? port.addTo(port.named(each, known), List.of())
                                    : port.takeFrom(each)),
                    known);
        }
    }

    private static void writeChanged(Stream<Subnet> subnets, List<Subnet> before) {
        subnets.filter(each -> !before.contains(each)).forEach(SubnetFile::write);
    }

    void rename(String from, String to) {
        SubnetFile.validName(to);
        try (LockFile unused = lock()) {
            List<Subnet> known = known();
            Subnet old = known.stream()
                    .filter(each -> each.name().equalsIgnoreCase(from))
                    .findFirst()
                    .orElseThrow(() -> new InputException("there is no subnet " + Text.quote(from) + "; "
                            + (known.isEmpty()
                                    ? "a subnet is known once ibscope serve has watched it"
                                    : "there are: " + Text.all(known))));
            if (known.stream().anyMatch(each -> !each.equals(old) && each.name().equalsIgnoreCase(to))) {
                throw new InputException("another subnet is called " + Text.quote(to) + "; rename that one first");
            }
            SubnetFile.write(new Subnet(to, old.folder(), old.localPorts(), old.members()));
        }
    }

    private LockFile lock() {
        return LockFile.take(folder.resolve("lock"));
    }
}
