package org.ibscope.sa.internal;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.ibscope.mad.Address;
import org.ibscope.mad.AddressResolver;
import org.ibscope.mad.Gid;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Reply;
import org.ibscope.mad.Request;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.sa.PathRecord;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.util.IbException;
import org.osgi.service.component.annotations.Component;

/** Resolves ports by asking the subnet administrator for PathRecords. */
@Component
public final class PathResolver implements AddressResolver {
    /** The SA is a program on a host, and works out a table before it sends the first byte. */
    private static final int RECORD_PATIENCE = 2, TABLE_PATIENCE = 4;

    @Override
    public Address resolve(MadSession session, Guid port) {
        Gid own = session.localPort().gid();
        Gid target = new Gid(own.prefix() == 0 ? Gid.DEFAULT_PREFIX : own.prefix(), port);
        Data.Builder<PathRecord> match =
                PathRecord.LAYOUT.builder().set(PathRecord.SGID, own.bytes()).set(PathRecord.DGID, target.bytes());
        try {
            Data<PathRecord> path = ask(session, sa -> Request.record(sa, match).patience(RECORD_PATIENCE))
                    .data();
            return Address.of(new Lid(path.getInt(PathRecord.DLID)), path.getInt(PathRecord.SL));
        } catch (MadException e) {
            String hint = e.kind() == MadException.Kind.STATUS
                    ? "Is it a port's GUID, not its node's?"
                    : "Is the subnet manager running?";
            throw e.kind() == MadException.Kind.CANCELLED
                    ? e
                    : new IbException("Found no path to " + port + ": " + e.getMessage() + ". " + hint, e);
        }
    }

    @Override
    public Map<Lid, Integer> serviceLevels(MadSession session) {
        Data.Builder<PathRecord> match = PathRecord.LAYOUT
                .builder()
                .set(PathRecord.SGID, session.localPort().gid().bytes())
                .set(PathRecord.REVERSIBLE, 1)
                .set(PathRecord.NUM_PATHS, 1);
        Map<Lid, Integer> levels = new HashMap<>();
        for (Data<PathRecord> path : ask(
                        session,
                        sa -> Request.table(sa, match).patience(TABLE_PATIENCE).tries(2))
                .records()) {
            levels.putIfAbsent(new Lid(path.getInt(PathRecord.DLID)), path.getInt(PathRecord.SL));
        }
        return levels;
    }

    /** After a timeout, another subnet manager may have taken over: the local port then names the new one. */
    private static <T> Reply<T> ask(MadSession session, Function<Address, Request<T>> request) {
        Address first = locate(session);
        Reply<T> reply = session.call(request.apply(first));
        MadException failure = reply.failure();
        Address second = failure != null && failure.kind() == MadException.Kind.NO_ANSWER ? locate(session) : first;
        return second.equals(first) ? reply : session.call(request.apply(second));
    }

    private static Address locate(MadSession session) {
        LocalPort port = session.localPort();
        Lid lid = Objects.requireNonNullElse(session.options().smLid(), port.smLid());
        if (!lid.isUnicast()) {
            throw new IbException(
                    "There is no subnet administrator to ask: " + port.name() + " knows of no subnet manager");
        }
        return Address.of(lid, port.smServiceLevel());
    }
}
