package org.ibscope.repair.internal.isolate;
import org.ibscope.util.IbException;
import java.util.Optional;
import java.util.Objects;
import org.ibscope.util.Text;
import org.ibscope.fabric.watch.Event;
import org.ibscope.repair.internal.RepairServices;
import org.ibscope.fabric.Port;
import java.time.Instant;
import org.ibscope.discovery.Source;
import java.util.stream.Stream;
import org.ibscope.fabric.watch.EventJournal;
import org.ibscope.fabric.check.Snapshot;
import java.time.temporal.ChronoUnit;
import org.ibscope.discovery.ScanCommand;
import java.util.function.Supplier;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.LinkRate;
import java.time.Duration;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.Needs;
import org.jspecify.annotations.Nullable;
import org.ibscope.mad.MadService;

/** What isolate and restore share. */
abstract class RepairCommand extends ScanCommand {
    /** More than a Set and its reading back can take. */
    static final Duration TO_WRITE = Duration.ofMinutes(1);

    final RepairServices services;
    final IsolationFile file;
    private final @Nullable EventJournal journal;

    RepairCommand(MadService mad, RepairServices services, IsolationFile file, @Nullable EventJournal journal) {
        super(mad); this.services = services; this.file = file; this.journal = journal;
    }

    final MadSession openForWrites(Source source) { return mad().open(source.session().orElseThrow().options().withWrites()); }

    /** A record of a port's cable as it is now, with the serial numbers that its ends tell. */
    final Isolation record(Port near, String reason, Snapshot snapshot, Source source) {
        Port far = near.peer();
        Snapshot readings = services.readAt(Stream.of(near, far).filter(Objects::nonNull).toList(), Needs.quantities(), snapshot, source);
        LinkRate rate = far == null ? null : near.rate();
        return new Isolation(Isolation.End.of(near, readings), far == null ? null : Isolation.End.of(far, readings), rate == null || rate.dataBytesPerSecond().isEmpty() ? null : rate,
            user(source.call()), Instant.now().truncatedTo(ChronoUnit.SECONDS), reason, null);
    }

    static String user(Invocation call) {
        return Text.printable(call.setting("user").or(() -> Optional.ofNullable(System.getenv("SUDO_USER"))).orElseGet(() -> System.getProperty("user.name")));
    }

    /** The port has changed by now, so a log that cannot be written must not fail the command. */
    final void announce(Event event, Invocation call) {
        try { if (journal != null) { journal.add(event); } } catch (IbException e) { call.warn(String.valueOf(e.getMessage())); }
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

    final void say(Invocation call, String line) { if (!json()) { call.out().print(Text.printable(line) + "\n"); call.out().flush(); } }
}
