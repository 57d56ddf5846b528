package org.ibscope.mad.internal;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.ibscope.mad.AddressResolver;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NameMatcher;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.transport.DriverFacts;
import org.ibscope.mad.transport.LocalDevice;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.mad.transport.Recorder;
import org.ibscope.mad.transport.Transport;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/** Keeps one engine for each local port that has a session, on the transport that the framework names. */
@Component
public final class Engines implements MadService {
    private final Function<String, @Nullable String> properties;
    private final List<Transport> transports = new CopyOnWriteArrayList<>();
    private final Map<String, Engine> engines = new HashMap<>();
    private final KeyFilesCache keyFiles = new KeyFilesCache();
    private volatile Instant lastWrite = Instant.EPOCH;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL, policyOption = ReferencePolicyOption.GREEDY)
    private volatile @Nullable AddressResolver resolver;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL, policyOption = ReferencePolicyOption.GREEDY)
    private volatile @Nullable NameMatcher nameMatcher;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable Recorder recorder;

    @Activate
    public Engines(BundleContext context) {
        this(context::getProperty);
    }

    public Engines(Function<String, @Nullable String> properties) {
        this.properties = properties;
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    public void addTransport(Transport transport) {
        transports.add(transport);
    }

    public synchronized void removeTransport(Transport transport) {
        transports.remove(transport);
        if (transport.name().equals(transportName())) {
            closeAll("The " + transport.name() + " transport was stopped");
        }
    }

    @Deactivate
    synchronized void deactivate() {
        closeAll("ibscope is stopping");
    }

    private void closeAll(String reason) {
        engines.values().forEach(engine -> engine.close(reason));
        engines.clear();
    }

    @Override
    public MadSession open(SessionOptions options) {
        Path folder = options.keys();
        return open(
                options,
                folder == null
                        ? null
                        // A client's folder is not kept, and a client that is stuck must not hold the cache.
                        : folder.getFileSystem().equals(FileSystems.getDefault())
                                ? keyFiles.read(folder)
                                : new KeyFiles(folder));
    }

    private synchronized MadSession open(SessionOptions options, @Nullable KeyFiles keys) {
        Transport transport = transport();
        LocalPort port = options.takesFirstPort()
                ? transport.choose(options.device(), options.port())
                : transport.chooseAccessible(options.device(), options.port());
        String name = port.name();
        SessionState caller = new SessionState(options, keys == null ? null : new PortKeys(keys, options, port));
        caller.onWrite = () -> lastWrite = Instant.now();
        Engine engine = engines.get(name);
        if (engine == null || !engine.join(caller)) {
            EngineSettings settings = EngineSettings.of(properties);
            if (engine != null) {
                engine.close(name + " was opened anew");
            }
            engine = Engine.start(transport.open(port), name, settings);
            engine.join(caller);
            engines.put(name, engine);
        }
        Engine joined = engine;
        return new Session(joined, caller, () -> leave(name, joined, caller));
    }

    private synchronized void leave(String name, Engine engine, SessionState caller) {
        if (engine.leave(caller)) {
            engines.remove(name, engine);
            engine.close(name + " was closed");
        }
    }

    @Override
    public List<LocalDevice> devices() {
        return transport().devices();
    }

    @Override
    public List<String> deviceNames() {
        return transport().deviceNames();
    }

    @Override
    public List<LocalPort> fabricPorts() {
        return transport().fabricPorts();
    }

    @Override
    public DriverFacts driverFacts(LocalPort port) {
        return transport().driverFacts(port);
    }

    @Override
    public boolean allowsWrites() {
        return EngineSettings.of(properties).writes();
    }

    @Override
    public Instant lastWrite() {
        return lastWrite;
    }

    @Override
    public boolean mustBeRepeatable() {
        Recorder current = recorder;
        return transportName().equals("replay") || (current != null && current.isRecording());
    }

    @Override
    public AddressResolver resolver() {
        AddressResolver current = resolver;
        if (current == null) {
            throw new IbException("Asking the subnet administrator needs the sa-query bundle, which is not running");
        }
        return current;
    }

    @Override
    public NameMatcher nameMatcher() {
        NameMatcher current = nameMatcher;
        if (current == null) {
            throw new InputException(
                    "Names and labels need the fabric-model bundle, which is not running; give a number");
        }
        return current;
    }

    private String transportName() {
        return Objects.requireNonNullElse(properties.apply("ibscope.transport"), "umad");
    }

    /** Never another in its place: a simulator must not stand in for missing hardware. */
    private Transport transport() {
        String name = transportName();
        Recorder current = recorder;
        if (current == null && properties.apply("ibscope.record") != null) {
            throw new InputException("--record needs the transport-replay bundle, which is not running");
        }
        return transports.stream()
                .filter(transport -> transport.name().equals(name))
                .findFirst()
                .map(transport -> current == null ? transport : current.around(transport))
                .orElseThrow(() -> new IbException(
                        "The bundle transport-" + name + " is not running, so there is no way to reach the fabric"));
    }
}
