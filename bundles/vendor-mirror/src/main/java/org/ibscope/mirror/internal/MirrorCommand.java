package org.ibscope.mirror.internal;

import java.util.List;
import java.util.Optional;
import org.ibscope.command.CommandName;
import org.ibscope.command.DiagCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mirror.LossyLink;
import org.ibscope.mirror.LossyLinks;
import org.ibscope.mirror.Mirror;
import org.ibscope.mirror.Mirroring;
import org.ibscope.mirror.Plan;
import org.ibscope.mirror.Sink;
import org.ibscope.util.IbException;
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
                    "Also set, show or clear the lossy link by which the copies leave, so that they cannot hold up other traffic.")
    private boolean lossy;

    @Option(names = "--dry-run", description = "Check, and show the writes without making them.")
    private boolean dryRun;

    @Parameters(paramLabel = "LID", description = "The switch.")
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
        Lid theSwitch = Lid.parse(target);
        Optional<Sink> given = options.destination(call);
        Mirror mirror = clear || query
                ? null
                : options.mirror(given.orElseThrow(() -> usage("Give a destination with -p or -L, or else -D or -Q")));
        try (MadSession session = open(call, settings -> query || dryRun ? settings : settings.withWrites())) {
            Optional<Sink> current = mirroring.destination(session, theSwitch);
            LossyLink link = lossy
                    ? given.or(() -> current)
                            .map(destination -> link(session, theSwitch, destination))
                            .orElse(null)
                    : null;
            if (lossy && link == null) {
                call.warn("there is no mirror to tell which link is meant; name its destination with -p or -L");
            }
            if (query) {
                MirrorReport.state(mirroring.read(session, theSwitch), link, json(), call.out());
                return CLEAN;
            }
            Plan none = new Plan(List.of());
            Plan plan = mirror != null
                    ? (link == null ? none : link.turnOn()).then(mirroring.set(session, theSwitch, mirror))
                    : mirroring.clear(session, theSwitch).then(link == null ? none : link.turnOff());
            if (!dryRun) {
                apply(call, session, plan);
            }
            MirrorReport.plan(plan, !dryRun, json(), call.out());
            if (!dryRun && !(lossy && given.isEmpty())) {
                current.filter(old -> !given.equals(Optional.of(old)) || (clear && !lossy))
                        .ifPresent(old -> warnIfLeftLossy(call, session, theSwitch, old, link));
            }
            return CLEAN;
        }
    }

    private LossyLink link(MadSession session, Lid theSwitch, Sink destination) {
        return links.find(
                session,
                theSwitch,
                mirroring.outPort(session, theSwitch, destination),
                destination instanceof Sink.Remote remote ? remote.serviceLevel() : 0);
    }

    /** After Ctrl-C a failure is not printed, but what became of the switch must be. */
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

    /** Once the mirror has gone or moved, the switch no longer tells which link it made lossy. */
    private void warnIfLeftLossy(
            Invocation call, MadSession session, Lid theSwitch, Sink old, @Nullable LossyLink inUse) {
        LossyLink link;
        try {
            link = link(session, theSwitch, old);
        } catch (IbException e) {
            return; // A link that cannot be made lossy was not made so.
        }
        if (link.isOn()
                && (inUse == null || inUse.sender().port() != link.sender().port() || inUse.lane() != link.lane())) {
            call.warn("VL " + link.lane() + " of port " + link.sender().port()
                    + " is still lossy. To clear it along with the mirror: ibmirror -D -y "
                    + (old instanceof Sink.Remote remote
                            ? "-L " + remote.lid() + " -l " + remote.serviceLevel()
                            : "-p " + link.sender().port())
                    + " " + theSwitch);
        }
    }
}
