package org.ibscope.subnet.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.store.LockFile;
import org.ibscope.subnet.Subnet;
import org.ibscope.subnet.Subnet.Via;
import org.ibscope.subnet.Subnets;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.ibscope.util.UserFiles;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** The folder subnets/. It is read anew at each call, since other processes change it. */
@Component(service = {Subnets.class, SubnetStore.class})
public final class SubnetStore implements Subnets {
    private final Path folder;

    @Activate
    public SubnetStore(BundleContext context) {
        this(Path.of(requireNonNull(context.getProperty("ibscope.state"), "the launcher sets ibscope.state")));
    }

    SubnetStore(Path state) {
        folder = state.resolve("subnets");
    }

    @Override
    public List<Subnet> known() {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(Files::isDirectory)
                    .flatMap(each -> SubnetFile.read(each).stream())
                    .sorted(Comparator.comparing(Subnet::name))
                    .toList();
        } catch (IOException e) {
            throw new InputException("cannot read " + folder + ": " + UserFiles.cause(e), e);
        }
    }

    @Override
    public Subnet of(Fabric fabric, LocalPort port) {
        return of(identity(fabric, port), name(port.device(), port.number()), known());
    }

    @Override
    public Subnet of(Fabric fabric) {
        String name = Optional.ofNullable(fabric.origin())
                .flatMap(port -> HostName.of(port.node()).map(host -> name(host.adapter(), port.number())))
                .orElseGet(() -> name("", 1));
        return of(new Identity(Identity.members(fabric), null), name, known());
    }

    private Subnet of(Identity scan, String name, List<Subnet> known) {
        return scan.among(known).orElseGet(() -> scan.asNew(folder, name, known));
    }

    private static Identity identity(Fabric fabric, LocalPort port) {
        return new Identity(Identity.members(fabric), new Via(port.device(), port.number()));
    }

    /** The two ports of one adapter may be in two subnets. */
    static String name(String device, int port) {
        String plain = device.replaceAll("[^\\w.-]", "_").replaceFirst("^[.-]+", "");
        return (plain.isEmpty() ? "subnet" : plain.substring(0, Math.min(plain.length(), 48)))
                + (port > 1 ? "-port" + port : "");
    }

    @Override
    public Subnet remember(Fabric fabric, LocalPort port) {
        return remember(identity(fabric, port), name(port.device(), port.number()));
    }

    Subnet remember(Identity scan, String name) {
        try (LockFile unused = lock()) {
            List<Subnet> known = known();
            Subnet found = of(scan, name, known);
            List<Subnet> others = new ArrayList<>(known);
            others.remove(found);
            Subnet own = scan.addTo(found, others);
            Stream.concat(Stream.of(own), others.stream().map(scan::takeFrom))
                    .filter(each -> !known.contains(each))
                    .forEach(SubnetFile::write);
            return own;
        }
    }

    void rename(String from, String to) {
        validName(to);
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

    /** A name is a metric's label, and a word on the command line. */
    static String validName(String name) {
        if (!name.matches("\\w[\\w.-]{0,63}")) {
            throw new InputException(Text.quote(name)
                    + " cannot be a subnet's name: use up to 64 letters, digits, dots, hyphens and underscores,"
                    + " and begin with a letter or a digit");
        }
        return name;
    }

    private LockFile lock() {
        return LockFile.take(folder.resolve("lock"));
    }
}
