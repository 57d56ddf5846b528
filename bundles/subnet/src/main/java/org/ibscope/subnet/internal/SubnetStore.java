package org.ibscope.subnet.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.mad.SubnetPorts;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.store.LockFile;
import org.ibscope.subnet.OldFolder;
import org.ibscope.subnet.Subnet;
import org.ibscope.subnet.Subnet.Via;
import org.ibscope.subnet.Subnets;
import org.ibscope.util.InputException;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** The state folder in use. Whatever reads it migrates it first. */
@Component(service = {Subnets.class, SubnetStore.class})
public final class SubnetStore implements Subnets {
    private final Path state;
    private final SubnetFolders folders;
    private final Migration migration;
    private final boolean isSimulated;

    @Activate
    public SubnetStore(BundleContext context) {
        this(folder(context, "ibscope.state"), folder(context, "ibscope.state.root"), () -> {});
    }

    private static Path folder(BundleContext context, String property) {
        return Path.of(requireNonNullElse(
                context.getProperty(property), requireNonNull(context.getProperty("ibscope.state"))));
    }

    public SubnetStore(Path state) {
        this(state, state, () -> {});
    }

    /**
     * @param root the folder that the user has chosen. For a simulated run, {@code state} is below it
     * @param onStep is called between the steps of a migration
     */
    public SubnetStore(Path state, Path root, Runnable onStep) {
        this.state = state;
        folders = new SubnetFolders(state);
        isSimulated = !state.equals(root);
        migration = new Migration(root, isSimulated, onStep);
    }

    private SubnetFolders migrated() {
        migration.run(OldFiles.NAMES, OldFiles::migrate);
        return folders;
    }

    @Override
    public void migrate(String name, Consumer<OldFolder> work) {
        migrated();
        migration.run(Pattern.quote(name), work);
    }

    @Override
    public Path folder() {
        return folders.folder;
    }

    @Override
    public List<Subnet> known() {
        return migrated().known();
    }

    @Override
    public Subnet of(Fabric fabric, LocalPort port) {
        return identity(fabric, port).find(folders.folder, knownIfReadable());
    }

    @Override
    public Subnet of(Fabric fabric) {
        Via guess = Optional.ofNullable(fabric.origin())
                .flatMap(port -> HostName.of(port.node()).map(host -> new Via(host.adapter(), port.number())))
                .orElse(null);
        Identity scan = new Identity(Identity.members(fabric), null);
        List<Subnet> known = knownIfReadable();
        return new Identity(scan.members(), guess).named(scan.find(folders.folder, known), known);
    }

    @Override
    public Map<Via, Subnet> lost(SubnetPorts ports, Supplier<List<Fabric>> seen) {
        Map<Via, Subnet> lost = new LinkedHashMap<>();
        for (Subnet subnet : knownIfReadable()) {
            List<Via> own = subnet.localPorts().stream()
                    .filter(via -> via.isChosenBy(
                            ports.options().device(), ports.options().port()))
                    // All simulated hosts share one folder, so there an adapter that is missing is another host's.
                    .filter(via -> !isSimulated || ports.all().stream().anyMatch(via::is))
                    .toList();
            if (!own.isEmpty()
                    && own.stream().noneMatch(via -> ports.active().stream().anyMatch(via::is))
                    && seen.get().stream().noneMatch(subnet::isSeenIn)) {
                lost.put(own.get(0), subnet);
            }
        }
        return lost;
    }

    /** A command that only wants a name must work without a state folder. */
    private List<Subnet> knownIfReadable() {
        try {
            return known();
        } catch (InputException e) {
            return List.of();
        }
    }

    private static Identity identity(Fabric fabric, LocalPort port) {
        return new Identity(Identity.members(fabric), Via.of(port));
    }

    @Override
    public Subnet remember(Fabric fabric, LocalPort port) {
        return migrated().remember(identity(fabric, port));
    }

    void rename(String from, String to) {
        migrated().rename(from, to);
    }

    @Override
    public Optional<LockFile> claim(Consumer<String> warn) {
        migration.requireNoOldService();
        Path name = state.resolve("lock");
        Optional<LockFile> lock;
        try {
            lock = LockFile.tryTake(name);
        } catch (InputException e) {
            warn.accept(e.getMessage() + ", so a second service of this folder would not be refused");
            return Optional.empty();
        }
        if (lock.isEmpty()) {
            String first = LockFile.holder(name);
            throw new InputException("another service is already using " + state
                    + (first.isEmpty() ? "" : " (" + first + ")")
                    + ". Stop it first, or name another folder in IBSCOPE_STATE");
        }
        return lock;
    }
}
