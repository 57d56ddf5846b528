package org.ibscope.command;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.ibscope.mad.Address;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.Reply;
import org.ibscope.mad.Request;
import org.ibscope.mad.Route;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.SubnetPorts;
import org.ibscope.mad.smp.NodeDescription;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** A command that talks to the fabric. It gets {@code --json}, the options that pick a port, and ibdiag.conf. */
@ConsumerType
public abstract class FabricCommand implements IbCommand {
    private static final Path SYSTEM_NAME_MAP = Path.of("/etc/rdma/ib-node-name-map");

    private static final String NAME_MAP = "--node-name-map";
    private static final CommandSpec UNDECLARED = CommandSpec.create();

    private final MadService mad;
    private final String letters;
    private CommandSpec spec = UNDECLARED;
    private @Nullable DiagConfig config;

    /** The map that the command has read, or else the way to read the system's. */
    private @Nullable Supplier<NodeNames> nameMap;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    /** With the options {@code -C -P -t -y -Y -z -v}. */
    protected FabricCommand(MadService mad) {
        this(mad, "CPtyYzv");
    }

    /** @param letters those of infiniband-diags' common options that the command takes; a letter of its own wins */
    protected FabricCommand(MadService mad, String letters) {
        this.mad = mad;
        this.letters = letters;
    }

    @Override
    public void declare(CommandSpec commandSpec) {
        spec = commandSpec;
        for (CommonOption option : CommonOption.values()) {
            if (letters.indexOf(option.letter) >= 0 && !spec.posixOptionsMap().containsKey(option.letter)) {
                spec.addOption(option.spec());
            }
        }
        if (letters.indexOf(CommonOption.GUID.letter) >= 0 && !spec.optionsMap().containsKey(NAME_MAP)) {
            spec.addOption(OptionSpec.builder(NAME_MAP)
                    .type(String.class)
                    .paramLabel("FILE")
                    .description("Also look up node names in this file.")
                    .build());
        }
    }

    protected final MadService mad() {
        return mad;
    }

    protected final boolean json() {
        return json;
    }

    /** Whether {@code -K} was given. */
    protected final boolean showKeys() {
        return given().contains(CommonOption.SHOW_KEYS);
    }

    /** Whether ibdiag.conf lets a scan ask for vendor attributes. */
    protected final boolean vendorProbes(Invocation call) {
        return config(call).vendorProbes;
    }

    /** Opens a session for reading. */
    protected final MadSession open(Invocation call) {
        return open(call, UnaryOperator.identity());
    }

    /** Opens a session with the options of the command line, then of ibdiag.conf, as {@code adjust} changes them. */
    protected final MadSession open(Invocation call, UnaryOperator<SessionOptions> adjust) {
        SessionOptions options = defaults(localPort(call));
        Optional<String> timeout = call.setting("timeout");
        if (timeout.isPresent()) {
            options =
                    options.withTimeoutMillis(Numbers.parseInt("timeout", timeout.orElseThrow(), 1, Integer.MAX_VALUE));
        }
        Optional<Path> keys = call.fileSetting("keys");
        if (keys.isPresent()) {
            // They win over ibdiag.conf's M_Key, and -y wins over them.
            options = options.withKeys(keys.orElseThrow()).withMKey(0);
        }
        for (CommonOption option : given()) {
            options = apply(call, option, options);
        }
        if (nameMap == null) {
            OptionSpec file = spec.optionsMap().get(NAME_MAP);
            nameMap = () -> names(call, file == null ? null : file.getValue());
        }
        if (given().contains(CommonOption.SM_PORT) && Lid.isName(value(CommonOption.SM_PORT))) {
            try (MadSession asking = mad.open(options)) {
                options = options.withSmLid(lidOf(asking, value(CommonOption.SM_PORT)));
            }
        }
        MadSession session = mad.open(adjust.apply(options)
                .withOrigin(new SessionOptions.Origin(
                        call.commandLine(), call.setting("user").orElse(null), call::warn)));
        if (given().contains(CommonOption.VERBOSE) || given().contains(CommonOption.DEBUG)) {
            call.warn("using " + session.localPort().name());
        }
        return session;
    }

    /** What a kind of command makes of ibdiag.conf's options. */
    SessionOptions defaults(SessionOptions configured) {
        return configured;
    }

    /**
     * The same in the subnet that has a node, on a host that reaches several.
     *
     * @param node as {@link #address} reads it
     * @throws InputException if that may mean a node in more than one
     */
    protected final MadSession openAt(Invocation call, String node, UnaryOperator<SessionOptions> adjust) {
        SessionOptions reading;
        List<LocalPort> ports = new ArrayList<>();
        try (MadSession first = open(call)) {
            reading = first.options();
            ports.add(first.localPort());
            ports.addAll(SubnetPorts.of(mad, first.options()).others(mad, first));
        }
        List<LocalPort> having = ports.size() == 1
                ? ports
                : ports.stream()
                        .filter(port -> mayHave(SubnetPorts.through(port, reading), node))
                        .toList();
        if (having.size() > 1) {
            throw new InputException(Text.quote(node) + " may mean a node in more than one subnet. Choose one with "
                    + having.stream()
                            .map(port -> "-C " + port.device() + " -P " + port.number())
                            .collect(Collectors.joining(" or ")));
        }
        return mad.open(adjust.apply(
                ports.size() == 1 || having.isEmpty() ? reading : SubnetPorts.through(having.get(0), reading)));
    }

    /** A name or a GUID is looked up. A LID or a route may lead somewhere in any subnet. */
    private boolean mayHave(SessionOptions options, String node) {
        try (MadSession session = mad.open(options)) {
            Address unused = address(session, node);
            return true;
        } catch (IbException e) {
            return false;
        }
    }

    /**
     * The defaults of ibdiag.conf, with the device and the port that the run is to use: those of the command line, or
     * else of the service, or else of ibdiag.conf. Where none has any, the choice is left open.
     */
    protected final SessionOptions localPort(Invocation call) {
        SessionOptions options = config(call).options, own = ownPort(call);
        String device = call.setting("service.device").orElse(null);
        int port = call.setting("service.port").map(Integer::parseInt).orElse(0);
        // The number of the service's port says nothing about another device.
        if ((device != null || port != 0)
                && (own.device() == null || own.device().equals(device))) {
            options = options.withDevice(device).withPort(port);
        }
        options = own.device() == null ? options : options.withDevice(own.device());
        return own.port() == 0 && !given().contains(CommonOption.PORT) ? options : options.withPort(own.port());
    }

    /** The choice of -C and -P, or of the file of -z. */
    private SessionOptions ownPort(Invocation call) {
        SessionOptions own = config(call).usersPort;
        if (given().contains(CommonOption.CA)) {
            own = own.withDevice(value(CommonOption.CA));
        }
        return given().contains(CommonOption.PORT)
                ? own.withPort(Numbers.parseInt("local port", value(CommonOption.PORT), 0, 255))
                : own;
    }

    /** For serve: opens the socket. A client's command then uses this session's subnet, unless it chooses its own. */
    protected final void takeClients(Invocation call, MadSession session) {
        if (SubnetPorts.of(mad, session.options()).others(mad, session).isEmpty()) {
            LocalPort only = session.localPort();
            call.service().offer(LocalPort.class, () -> only);
        }
        call.service()
                .takeClients(
                        Objects.requireNonNullElse(session.options().device(), ""),
                        session.options().port());
    }

    /** What the service offers about its subnets. Empty if the command has chosen another, or only one of several. */
    protected final <T> Optional<T> inherited(Invocation call, Class<T> type) {
        SessionOptions own = ownPort(call);
        LocalPort only = call.service().offered(LocalPort.class).orElse(null);
        boolean isSame = (own.device() == null || (only != null && own.device().equals(only.device())))
                && (own.port() == 0 || (only != null && own.port() == only.number()));
        return isSame ? call.service().offered(type) : Optional.empty();
    }

    private SessionOptions apply(Invocation call, CommonOption option, SessionOptions options) {
        return switch (option) {
            case TIMEOUT -> options.withTimeoutMillis(Numbers.parseInt("timeout", value(option), 1, Integer.MAX_VALUE));
            case SM_PORT -> Lid.isName(value(option)) ? options : options.withSmLid(Lid.parse(value(option)));
            case P_KEY_INDEX -> options.withPKeyIndex(Numbers.parseInt("P_Key index", value(option), 0, 0xffff));
            case M_KEY -> options.withMKey(key(call, "M_Key", value(option)));
            default -> options;
        };
    }

    /** Reads a key. In place of text that is no number, it is asked for on the terminal, out of the process list. */
    protected static long key(Invocation call, String name, String text) {
        call.conceal(text);
        try {
            return DiagConfig.key(name, text);
        } catch (InputException e) {
            return DiagConfig.key(name, call.askSecret(name + ": ").orElseThrow(() -> e));
        }
    }

    /** Reads an address as the last of {@code -D}, {@code -G} and {@code -L} says. A GUID or a name is looked up in the SA. */
    protected final Address address(MadSession session, String text) {
        return addressOfPort(session, text, "");
    }

    /** The same where the command line has a port too. That tells which LID is meant by the name of an adapter with two. */
    protected final Address addressOfPort(MadSession session, String text, String port) {
        CommonOption kind = given().stream()
                .filter(EnumSet.of(CommonOption.DIRECT, CommonOption.GUID, CommonOption.LID)::contains)
                .reduce(CommonOption.LID, (earlier, later) -> later);
        return switch (kind) {
            case DIRECT -> described(session, Address.of(Route.parse(text)));
            case GUID -> described(session, mad.resolver().resolve(session, Guid.parse(text)));
            default -> Address.of(lidOf(session, text, port));
        };
    }

    /** Reads a LID or a name, whatever the options say. */
    protected final Lid lidOf(MadSession session, String text) {
        return lidOf(session, text, "");
    }

    private Lid lidOf(MadSession session, String text, String port) {
        // No LID is written with the 16 digits of a GUID.
        if (!Lid.isName(text) && !text.matches("(?i)0x(?!0{12})\\p{XDigit}{16}")) {
            Lid lid = Lid.parse(text);
            described(session, Address.of(lid));
            return lid;
        }
        NamedNode node = NamedNode.find(mad, session, text, port, nameMap == null ? NodeNames.NONE : nameMap.get());
        if (session.options().writes()) {
            node.confirm(session);
            session.describe(Address.of(node.lid()), node.description());
        }
        return node.lid();
    }

    /** Reads the device's name for the log of writes. One that does not answer is logged without. */
    private static Address described(MadSession session, Address address) {
        if (session.options().writes()) {
            Reply<NodeDescription> reply = session.call(
                    Request.get(address, NodeDescription.LAYOUT, 0).tries(1).briefly());
            if (reply.ok()) {
                session.describe(address, reply.data().text(NodeDescription.TEXT));
            }
        }
        return address;
    }

    /** Reads a port's number, or its label on the front panel of the node at an address. */
    protected final int portOf(MadSession session, Address address, String text) {
        return isPortLabel(text)
                ? mad.nameMatcher().port(text, session.get(address, NodeInfo.LAYOUT, 0))
                : Numbers.parseInt("port", text, 0, 255);
    }

    /** Whether a text is meant as a label, such as 17/2 or sw17p2. */
    protected static boolean isPortLabel(String text) {
        return text.matches("(?i)\\d+(/\\d+)+|sw\\d\\w*");
    }

    /** Reads a node name map: the one given, or else the service's, or else the system's if there is one. */
    protected final NodeNames names(Invocation call, @Nullable String file) {
        NodeNames read = readNames(call, file);
        nameMap = () -> read;
        return read;
    }

    private NodeNames readNames(Invocation call, @Nullable String file) {
        try {
            if (file != null) {
                return NodeNames.read(call.path(file));
            }
            // The counterparts of the C tools, which take help for bad usage, keep those tools' names.
            return inherited(call, NodeNames.class)
                    .filter(any -> spec.exitCodeOnUsageHelp() == 0)
                    .orElseGet(() -> applies(SYSTEM_NAME_MAP, call) ? NodeNames.read(SYSTEM_NAME_MAP) : NodeNames.NONE);
        } catch (InputException e) {
            unusableFile(call, e);
            return NodeNames.NONE;
        }
    }

    /** Called for a name map that cannot be used or a configuration that is not there. Throws unless overridden. */
    protected void unusableFile(Invocation call, InputException problem) {
        throw problem;
    }

    /** An error to throw for arguments that do not go together. It exits as bad usage. */
    protected final ParameterException usage(String message) {
        return new ParameterException(spec.commandLine(), message);
    }

    private DiagConfig config(Invocation call) {
        if (config == null) {
            config = new DiagConfig();
            if (applies(DiagConfig.SYSTEM_FILE, call)) {
                config.read(DiagConfig.SYSTEM_FILE);
                config.usersPort = SessionOptions.DEFAULT;
            }
            if (given().contains(CommonOption.CONFIG)) {
                Path file = call.path(value(CommonOption.CONFIG));
                if (Files.exists(file)) {
                    config.read(file);
                } else {
                    unusableFile(call, new InputException("cannot read " + file + ": no such file or folder"));
                }
            }
        }
        return config;
    }

    /** This host's files are not about a recorded fabric. */
    private static boolean applies(Path systemFile, Invocation call) {
        return call.setting("replay").isEmpty() && Files.isReadable(systemFile);
    }

    /** The common options on the command line, in its order. */
    private List<CommonOption> given() {
        return spec.commandLine().getParseResult().matchedOptions().stream()
                .map(OptionSpec::userObject)
                .filter(CommonOption.class::isInstance)
                .map(CommonOption.class::cast)
                .toList();
    }

    private String value(CommonOption option) {
        return spec.findOption(option.letter).getValue();
    }
}
