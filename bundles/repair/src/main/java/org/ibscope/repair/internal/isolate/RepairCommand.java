package org.ibscope.repair.internal.isolate;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.ScanCommand;
import org.ibscope.discovery.Source;
import org.ibscope.fabric.Fabric;
import org.ibscope.mad.MadService;
import org.ibscope.mad.SessionOptions;
import org.ibscope.repair.internal.RepairServices;
import org.ibscope.subnet.Subnet;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/** What isolate and restore share. */
abstract class RepairCommand extends ScanCommand {
    /** More than a Set and its reading back can take. */
    static final Duration TO_WRITE = Duration.ofMinutes(1);

    final RepairServices services;
    final IsolationFile file;

    RepairCommand(MadService mad, RepairServices services, IsolationFile file) {
        super(mad);
        this.services = services;
        this.file = file;
    }

    /** The subnet of a node. Its session may write, so it never takes the fabric from the service's memory or the subnet manager's tables. */
    final Source liveSource(
            Invocation call, String node, Optional<Isolation> named, UnaryOperator<SessionOptions> adjust) {
        String inFabric =
                named.map(isolation -> isolation.near().id().node().toString()).orElse(node);
        try (Source reading = sourceOf(call, null, services.snapshots(), List.of(inFabric))) {
            return reading.through(mad().open(adjust.apply(
                    reading.session().orElseThrow().options().withWrites())));
        }
    }

    /** Tells the records of the subnets that -C and -P choose. */
    final Predicate<Isolation> chosen(Invocation call) {
        SessionOptions port = localPort(call);
        List<Subnet> known = file.subnets();
        if (known.isEmpty() || (port.device() == null && port.port() == 0)) {
            return any -> true;
        }
        List<Subnet> reached = new ArrayList<>(known);
        reached.removeIf(subnet -> !subnet.isReachedBy(port.device(), port.port()));
        if (reached.isEmpty()) {
            // A port that has not been used before may still lead to a known subnet.
            try (Source source = source(call, null)) {
                Fabric fabric = services.snapshots().fabric(source);
                known.stream().filter(subnet -> subnet.isSeenIn(fabric)).forEach(reached::add);
            }
        }
        return record ->
                reached.stream().anyMatch(subnet -> subnet.has(record.near().id()));
    }

    /** The record with an end of this name. Only it can name a host that is isolated. */
    static Optional<Isolation> recorded(List<Isolation> records, String node, String port) {
        List<Isolation> named = records.stream()
                .filter(each -> each.ends().anyMatch(end -> end.isNamed(node, port)))
                .toList();
        if (named.size() > 1) {
            throw new InputException(
                    Text.quote(node) + " could mean " + Text.all(named) + "; name the disabled port of one");
        }
        return named.stream().findFirst();
    }

    static void requireAtRest(Isolation isolation) {
        if (isolation.isBusy(Instant.now())) {
            throw new InputException("another isolate or restore is working on " + isolation
                    + ". Wait for it, or stop it with Ctrl-C. If it was killed, add --force");
        }
    }

    static String user(Invocation call) {
        return Text.printable(call.setting("user").orElseGet(() -> System.getProperty("user.name")));
    }

    /**
     * Ends a command that failed or was interrupted while it changed a port. {@code settle} runs with the interrupt
     * cleared, which would abort it too, and returns a sentence about the port's state.
     */
    static IbException settled(IbException failure, Invocation call, Supplier<String> settle) {
        boolean interrupted = Thread.interrupted();
        String message = (interrupted ? "interrupted" : failure.getMessage()) + ". " + settle.get();
        if (interrupted) {
            // The runner prints nothing after Ctrl-C.
            call.warn(message);
            Thread.currentThread().interrupt();
        }
        return new IbException(message, failure);
    }

    final void say(Invocation call, String line) {
        if (!json()) {
            call.out().print(Text.printable(line) + "\n");
            call.out().flush();
        }
    }
}
