package org.ibscope.mirror.internal;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.ibscope.command.CommandName;
import org.ibscope.command.DiagCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.mad.Address;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mirror.Lossy;
import org.ibscope.mirror.LossyLink;
import org.ibscope.mirror.LossyLinks;
import org.ibscope.mirror.Mirror;
import org.ibscope.mirror.MirrorPorts;
import org.ibscope.mirror.MirrorSwitch;
import org.ibscope.mirror.Mirroring;
import org.ibscope.mirror.Plan;
import org.ibscope.mirror.Sink;
import org.ibscope.mirror.Write;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("ibmirror")
@Command(
        description = {
            "Set, show or clear a switch's port mirror.",
            "Setting and clearing are writes. If one fails, what was there is put back."
        })
public final class MirrorCommand extends DiagCommand {
    private final Mirroring mirroring;
    private final LossyLinks links;

    @Mixin
    private final MirrorOptions options = new MirrorOptions();

    @Option(
            names = {"-D", "--clear"},
            description = "Clear the mirror.")
    private boolean clear;

    @Option(
            names = {"-Q", "--query"},
            description = "Show the mirror.")
    private boolean query;

    @Option(
            names = {"-y", "--lossy"},
            description =
                    "Also set, show or clear lossy mode on the link that carries the copies. It keeps the copies from blocking other traffic.")
    private boolean lossy;

    @Option(names = "--dry-run", description = "Check, and show the writes without making them.")
    private boolean dryRun;

    @Option(names = "--yes", description = "Let -y make a lane with ordinary traffic lossy, without asking.")
    private boolean yes;

    @Parameters(paramLabel = "LID", description = "The switch, by its LID or its name.")
    private String target = "";

    @Activate
    public MirrorCommand(@Reference MadService mad, @Reference Mirroring mirroring, @Reference LossyLinks links) {
        super(mad, "DGLKs");
        this.mirroring = mirroring;
        this.links = links;
    }

    @Override
    public int run(Invocation call) {
        if ((clear && query) || ((clear || query) && options.choosesTraffic())) {
            throw usage("Set a mirror, clear it (-D) or show it (-Q), one at a time");
        }
        options.validate(call, clear || query, () -> usage("Give a destination with -p or -L, or else -D or -Q"));

        try (MadSession session = open(call, settings -> query || dryRun ? settings : settings.withWrites())) {
            Lid theSwitch = lidOf(session, target);
            Optional<Sink> given = options.destination(name -> lidOf(session, name));
            Mirror mirror = clear || query ? null : options.mirror(given.orElseThrow());
            MirrorSwitch device = mirroring.of(session, theSwitch);
            Optional<Sink> current = device.destination();
            int level = given.or(() -> current).map(MirrorCommand::serviceLevel).orElse(0);
            LossyLink link = lossy
                    ? given.or(() -> current)
                            .map(destination -> links.find(
                                    session, theSwitch, device.outPort(destination), serviceLevel(destination)))
                            .orElse(null)
                    : null;
            if (lossy && link == null) {
                reportUnnamedLinks(call, session, theSwitch);
            }
            if (query) {
                List<Data<?>> attributes = device.read();
                if (json()) {
                    MirrorJson.state(attributes, link).print(call.out());
                } else {
                    call.out().print(MirrorText.of("Read", Firmware.read(session, theSwitch), attributes, link, level));
                    call.warn(MirrorText.sentence(theSwitch, current, attributes));
                }
                return CLEAN;
            }
            Plan none = new Plan(List.of());
            Plan plan = mirror != null
                    ? (link == null ? none : link.turnOn()).then(device.set(mirror))
                    : device.clear().then(link == null ? none : link.turnOff());
            if (mirror != null && link != null && !link.turnOn().writes().isEmpty()) {
                confirmLane(call, session, link);
            }
            // Read first, so that nothing can fail between the writes and the report of them.
            Firmware firmware = Firmware.read(session, theSwitch);
            if (!dryRun) {
                apply(call, session, plan);
            }
            List<Data<?>> written =
                    plan.writes().stream().<Data<?>>map(Write::after).toList();
            if (json()) {
                MirrorJson.plan(plan, !dryRun).print(call.out());
            } else if (dryRun) {
                plan.writes()
                        .forEach(write -> call.out()
                                .print("# Would set " + write + "\n"
                                        + write.after().dump(false)));
            } else {
                call.out()
                        .print(MirrorText.of(
                                clear ? "Clear" : "Set", firmware, clear ? List.of() : written, link, level));
                call.warn(MirrorText.sentence(theSwitch, clear ? Optional.empty() : given, written));
            }
            if (!dryRun) {
                current.filter(old -> mirror == null || !mirror.destination().equals(old))
                        .flatMap(old -> leftLossy(session, theSwitch, device, old, link))
                        .ifPresent(call::warn);
            }
            return CLEAN;
        }
    }

    /** Without a mirror or a destination, -y has no link. Clearing must not then seem to have worked while a port is lossy. */
    private void reportUnnamedLinks(Invocation call, MadSession session, Lid theSwitch) {
        Address address = Address.of(theSwitch);
        int ports = Firmware.read(session, theSwitch).tooOldForLossy()
                ? 0
                : Math.min(
                        MirrorPorts.MAX_PORT,
                        session.get(address, NodeInfo.LAYOUT, 0).getInt(NodeInfo.NUM_PORTS));
        List<Integer> lossyPorts = IntStream.rangeClosed(1, ports)
                .filter(port -> session.get(address, Lossy.LAYOUT, port).get(Lossy.IGNORE_CREDIT) != 0)
                .boxed()
                .toList();
        String message = "there is no mirror to tell which link is meant"
                + (lossyPorts.isEmpty()
                        ? ""
                        : ", and a lane is lossy on " + (lossyPorts.size() == 1 ? "port " : "ports ")
                                + Text.all(lossyPorts))
                + "; name its destination with -p or -L";
        if (clear && !lossyPorts.isEmpty()) {
            throw new InputException(message);
        }
        call.warn(message);
    }

    /** Traffic uses SL 0 unless someone has set up quality of service, and the subnet manager may name another for itself. */
    private void confirmLane(Invocation call, MadSession session, LossyLink link) {
        LossyLink.End sender = link.sender();
        OptionalInt shared = IntStream.of(0, session.localPort().smServiceLevel())
                .filter(level -> LinkFinder.lane(session, sender.lid(), sender.port(), level) == link.lane())
                .findFirst();
        if (shared.isPresent()) {
            call.warn(
                    "warning: VL " + link.lane() + " of port " + sender.port() + " carries ordinary traffic (SL "
                            + shared.getAsInt()
                            + "), which will lose packets once the lane is lossy. To avoid that, send the copies with -L and -l on an SL that has a lane of its own");
            if (!dryRun
                    && !yes
                    && !call.askYesNo("Make it lossy?")
                            .orElseThrow(() -> new InputException(
                                    "there is no terminal to ask on, so nothing was changed; --yes goes ahead"))) {
                throw new IbException("Nothing was changed");
            }
        }
    }

    private static int serviceLevel(Sink destination) {
        return destination instanceof Sink.Remote remote ? remote.serviceLevel() : 0;
    }

    /**
     * Prints the failure itself after Ctrl-C. The command runner would not, and the user must learn the switch's
     * state.
     */
    private static void apply(Invocation call, MadSession session, Plan plan) {
        try {
            plan.apply(session);
        } catch (IbException e) {
            if (Thread.interrupted()) {
                call.warn(String.valueOf(e.getMessage()));
                Thread.currentThread().interrupt();
            }
            throw e;
        }
    }

    /**
     * Warns if a removed or moved mirror leaves its link lossy. Later, the switch could not tell which link that was.
     */
    Optional<String> leftLossy(
            MadSession session, Lid theSwitch, MirrorSwitch device, Sink old, @Nullable LossyLink inUse) {
        String advice = "To clear it along with the mirror: ibmirror -D -y "
                + (old instanceof Sink.Remote remote
                        ? "-L " + remote.lid() + " -l " + remote.serviceLevel()
                        : "-p " + ((Sink.Local) old).number())
                + " " + theSwitch;
        try {
            int port = device.outPort(old);
            return links.lossyLane(session, theSwitch, port, serviceLevel(old)).stream()
                    .filter(lane -> inUse == null || inUse.sender().port() != port || inUse.lane() != lane)
                    .mapToObj(lane -> "VL " + lane + " of port " + port + " is still lossy. " + advice)
                    .findAny();
        } catch (IbException e) {
            return Optional.of(
                    "cannot tell whether the old mirror's link is still lossy: " + e.getMessage() + ". " + advice);
        }
    }
}
