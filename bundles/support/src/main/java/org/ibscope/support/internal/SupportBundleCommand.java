package org.ibscope.support.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.capture.Recordings;
import org.ibscope.command.CommandName;
import org.ibscope.command.Commands;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.command.Streams;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.ScanCommand;
import org.ibscope.discovery.Snapshots;
import org.ibscope.discovery.Sources;
import org.ibscope.discovery.collect.CollectorRegistry;
import org.ibscope.fabric.Saved;
import org.ibscope.fabric.check.SerialNumbers;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Settings;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.names.NamingFile;
import org.ibscope.fabric.watch.Event;
import org.ibscope.health.CheckOptions;
import org.ibscope.health.Health;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadService;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.layout.Layouts;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.subnet.EventLog;
import org.ibscope.subnet.Subnets;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.ibscope.util.UserFiles;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParseResult;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("support-bundle")
@Command(
        description = {
            "Pack a recording of check, a snapshot, recent events, versions and settings into a ZIP file, to ask for help.",
            "Names, serial numbers, users and free text are replaced, and FILE.map says by what; keep that to yourself.",
            "It takes the options of check, and the running service's plan and thresholds. Exits 3 if the bundle does not replay to the same findings."
        })
public final class SupportBundleCommand extends ScanCommand {
    private static final int EVENTS = 1000;
    private static final Set<String> OWN_OPTIONS = Set.of("--keep-names", "--json");
    private static final List<String> LIMITS =
            List.of("timeout", "window.smp", "window.general", "window.node", "writes", "transport");

    private final Commands commands;
    private final Recordings recordings;
    private final Snapshots snapshots;
    private final CollectorRegistry collectors;
    private final Health health;
    private final Subnets subnets;
    private final KnownAttributes known;
    private final List<NamingFile> kinds;
    private CommandSpec spec = CommandSpec.create();

    /** What the recorded runs have left: check's report, and a port of each subnet. */
    private final ByteArrayOutputStream report = new ByteArrayOutputStream();

    private final List<LocalPort> ports = new ArrayList<>();

    @Mixin
    private final CheckOptions options;

    @Parameters(paramLabel = "FILE")
    private String file = "";

    @Option(names = "--keep-names", description = "Replace nothing. Keys are still erased.")
    private boolean keepNames;

    @Activate
    public SupportBundleCommand(
            @Reference MadService mad,
            @Reference Commands commands,
            @Reference Recordings recordings,
            @Reference Snapshots snapshots,
            @Reference CollectorRegistry collectors,
            @Reference Health health,
            @Reference Subnets subnets,
            @Reference List<SerialNumbers> serials,
            @Reference List<Layouts> layouts,
            @Reference List<NamingFile> kinds) {
        super(mad);
        this.commands = commands;
        this.recordings = recordings;
        this.snapshots = snapshots;
        this.collectors = collectors;
        this.health = health;
        this.subnets = subnets;
        known = new KnownAttributes(
                serials,
                layouts.stream().flatMap(each -> each.layouts().stream()).toList());
        this.kinds = kinds;
        options = new CheckOptions(health);
    }

    @Override
    public void declare(CommandSpec commandSpec) {
        super.declare(commandSpec);
        options.declare(commandSpec, true);
        spec = commandSpec;
    }

    @Override
    public int run(Invocation call) {
        Path target = call.path(file), map = call.path(file + ".map");
        if (Files.isDirectory(target)
                || !Files.isWritable(target.toAbsolutePath().resolveSibling("."))) {
            throw new InputException("cannot write " + file + ": give a file in a folder that you may write");
        }
        List<String> inherited = fromService(call);
        if (!inherited.isEmpty()) {
            call.warn("taking from the service: " + String.join(" ", inherited));
            List<String> own = spec.commandLine().getParseResult().originalArgs();
            return commands.run(
                    spec.name(),
                    Stream.concat(ServiceOptions.marked(inherited, health.options()), own.stream())
                            .toList(),
                    call.streams(),
                    call);
        }
        if (options.namesStream(call)) {
            throw usage("it reads each file more than once, so give files and no pipes");
        }
        Settings settings = options.settings(call);
        SiteFiles.requireKnown(settings, kinds);
        Snapshot prepared = health.prepare(settings, Needs.everything());
        try (WorkFolder work = WorkFolder.make()) {
            Path raw = work.root().resolve("raw.pcapng");
            recordings.record(raw, () -> read(call, prepared));
            Optional<JsonInput> live = parse(report.toString(UTF_8));
            SiteFiles site = new SiteFiles(
                    settings,
                    nameMap(call),
                    kinds,
                    health.options(),
                    live,
                    events(call),
                    health.traits().keySet());
            Pseudonyms pseudonyms = keepNames ? Pseudonyms.none() : pseudonyms(raw, site, work);
            new AnonymousCapture(pseudonyms, known)
                    .copy(raw, work.packed().resolve(BundleReplay.RECORDING))
                    .forEach(attribute -> call.warn(attribute + " is left out, since it may hold serial numbers"));
            Optional<JsonInput> replayed =
                    replay(new BundleReplay(work.packed(), call), site.write(work.packed(), pseudonyms), pseudonyms);
            if (!keepNames) {
                writePrivately(map, pseudonyms.map());
            }
            UserFiles.write(target, work.zip());
            return conclude(
                    call,
                    live.isPresent()
                            && live.map(SupportBundleCommand::gist).equals(replayed.map(SupportBundleCommand::gist)));
        }
    }

    /** What the command line lacks of the service's options. They are not about another port's subnet. */
    private List<String> fromService(Invocation call) {
        SessionOptions chosen = localPort(call);
        ParseResult given = spec.commandLine().getParseResult();
        boolean isSame = (!given.hasMatchedOption('C')
                        || call.setting("service.device").equals(Optional.ofNullable(chosen.device()))
                        || mad().fabricPorts().size() == 1)
                && (!given.hasMatchedOption('P')
                        || call.setting("service.port").equals(Optional.of(Integer.toString(chosen.port())))
                        || mad().fabricPorts().size() == 1);
        return call.setting("service.arguments")
                .filter(any -> isSame)
                .map(text -> ServiceOptions.decode(text).lacking(health.options(), given::hasMatchedOption, call::warn))
                .orElse(List.of());
    }

    /** check and snapshot do not ask quite the same, so both are recorded. A run that fails is most worth a bundle. */
    private void read(Invocation call, Snapshot prepared) {
        Stream<String> given = spec.commandLine().getParseResult().matchedOptionsSet().stream()
                .filter(option -> !OWN_OPTIONS.contains(option.longestName()))
                .flatMap(option -> (option.arity().max() == 0
                                        || option.originalStringValues().isEmpty()
                                ? Stream.of("")
                                : option.originalStringValues().stream())
                        .flatMap(value -> BundleReplay.option(option.longestName(), value).stream()));
        Streams own = call.streams();
        int status = commands.run(
                "check",
                Stream.concat(given, Stream.of("--json")).toList(),
                new Streams(
                        InputStream.nullInputStream(),
                        report,
                        own.err(),
                        own.workingDirectory(),
                        false,
                        own.errIsTerminal()),
                call);
        if (status == BAD_INPUT) {
            throw new InputException("check did not run, so no bundle was made");
        }
        if (status > INCOMPLETE) {
            throw MadException.interrupted();
        }
        try (Sources sources = sources(call, null, snapshots)) {
            sources.all()
                    .forEach(source -> ports.add(source.session().orElseThrow().localPort()));
            sources.take(sources.all(), source -> snapshots.take(source, Needs.everything(), prepared));
        } catch (IbException e) {
            MadException.rethrowIfCancelled(e);
            call.warn(String.valueOf(e.getMessage()));
        }
    }

    private List<Event> events(Invocation call) {
        try {
            return subnets.known().stream()
                    .flatMap(subnet -> {
                        List<Event> all = new EventLog(subnet.folder()).read(call::warn);
                        return all.stream()
                                .skip(Math.max(0, all.size() - EVENTS))
                                .map(event -> event.in(subnet.name()));
                    })
                    .toList();
        } catch (InputException e) {
            call.warn(e.getMessage() + ", so the bundle has no events");
            return List.of();
        }
    }

    /** Pseudonyms keep the names' order, so a first pass must meet them all. What it writes is not packed. */
    private Pseudonyms pseudonyms(Path raw, SiteFiles site, WorkFolder work) {
        Set<String> names = new HashSet<>();
        Pseudonyms collecting = Pseudonyms.of(name -> {
            names.add(name);
            return name;
        });
        new AnonymousCapture(collecting, known).copy(raw, Path.of("/dev/null"));
        site.write(work.root(), collecting);
        return Pseudonyms.of(new NameScrambler(names, new SecureRandom())::scrambled);
    }

    /** Adds the snapshots, the report and the way to get it again. */
    private Optional<JsonInput> replay(BundleReplay replay, Map<String, List<String>> given, Pseudonyms pseudonyms) {
        Set<String> reading = Stream.concat(
                        collectors.options().stream()
                                .filter(option -> !option.isForChecksOnly())
                                .map(Setting::name),
                        Stream.of("node-name-map"))
                .collect(Collectors.toSet());
        for (int i = 0; i < ports.size(); i++) {
            Map<String, List<String>> own = through(
                    given, pseudonyms.name(ports.get(i).device()), ports.get(i).number());
            own.keySet().removeIf(name -> name.length() > 1 && !reading.contains(name));
            replay.run(replay.words("snapshot", own), "snapshot" + (i == 0 ? "" : "-" + (i + 1)) + ".json");
        }
        Invocation call = replay.call();
        SessionOptions chosen = localPort(call);
        List<String> words = replay.words(
                "check",
                through(
                        given,
                        Optional.ofNullable(chosen.device())
                                .map(pseudonyms::name)
                                .orElse(""),
                        chosen.port()));
        String text = replay.run(words, "--json");
        SiteFiles.write(replay.folder(), "check.json", text);
        Json limits = Json.object();
        LIMITS.forEach(name -> limits.put(name, call.setting(name).orElse(null)));
        Json about = Json.object()
                .put("version", 1)
                .put("made", Instant.now())
                .put("anonymous", pseudonyms.hides())
                .put("ibscope", call.setting("version").orElse(null))
                .put("java", Runtime.version().version())
                // A kernel that a site has built may bear its name.
                .put("kernel", System.getProperty("os.version").replaceFirst("-?[^\\d.-].*", ""))
                .put("processor", System.getProperty("os.arch"))
                .put("settings", limits)
                .put("replay", words);
        SiteFiles.write(replay.folder(), "bundle.json", about.line() + "\n");
        return parse(text);
    }

    private static Map<String, List<String>> through(Map<String, List<String>> given, String device, int port) {
        Map<String, List<String>> all = new TreeMap<>(given);
        all.put("C", device.isEmpty() ? List.of() : List.of(device));
        all.put("P", port == 0 ? List.of() : List.of(Integer.toString(port)));
        return all;
    }

    private static Optional<JsonInput> parse(String report) {
        return Optional.of(report)
                .filter(JsonInput::isObject)
                .map(text -> JsonInput.parse(Path.of("check.json"), text));
    }

    /** The findings and the checks' statuses, without their words. */
    private static List<String> gist(JsonInput report) {
        return Stream.concat(
                        report.get("findings")
                                .items()
                                .map(finding -> finding.get("check").text()
                                        + finding.get("severity").text()
                                        + finding.get("ports")
                                                .items()
                                                .map(Saved::portId)
                                                .sorted()
                                                .toList()),
                        report.get("checks")
                                .items()
                                .map(check -> check.get("id").text()
                                        + check.get("status").text()))
                .sorted()
                .toList();
    }

    private static void writePrivately(Path file, String text) {
        try {
            Files.deleteIfExists(file);
            Files.writeString(
                    Files.createFile(
                            file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))),
                    text);
        } catch (IOException e) {
            throw new InputException("cannot write " + file + ": " + UserFiles.cause(e), e);
        }
    }

    private int conclude(Invocation call, boolean isSame) {
        if (json()) {
            Json.report()
                    .put("file", file)
                    .put("map", keepNames ? null : file + ".map")
                    .put("sameFindings", isSame)
                    .print(call.out());
        } else {
            call.out()
                    .println("Wrote " + file
                            + (keepNames
                                    ? ", with the real names."
                                    : ". Keep " + file + ".map to yourself: it has the real names."));
        }
        if (!isSame) {
            call.warn("the bundle does not replay to the same findings as the fabric; say so when you send it");
        }
        return isSame ? CLEAN : INCOMPLETE;
    }
}
