package org.ibscope.sa.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ibscope.mad.Address;
import org.ibscope.mad.AddressResolver;
import org.ibscope.mad.Gid;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.sa.PathRecord;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Resolves ports by asking the subnet administrator for PathRecords. */
@Component
public final class PathResolver implements AddressResolver {
    /** Callers can do without service levels, so they wait less for them than for another table. */
    private static final int PATIENCE = 15;

    private final SaClient sa;

    @Activate
    public PathResolver(@Reference SaClient sa) {
        this.sa = sa;
    }

    @Override
    public Address resolve(MadSession session, Guid port) {
        return path(
                session,
                fromHere(session).set(PathRecord.DGID, gid(session, port)),
                port.toString(),
                ". Is it a port's GUID, not its node's?");
    }

    @Override
    public Address resolve(MadSession session, Lid lid) {
        return Address.of(
                lid,
                path(session, fromHere(session).set(PathRecord.DLID, lid.value()), "LID " + lid, "")
                        .serviceLevel());
    }

    private Address path(MadSession session, Data.Builder<PathRecord> match, String target, String hint) {
        try {
            Data<PathRecord> path = sa.record(session, match);
            return Address.of(new Lid(path.getInt(PathRecord.DLID)), path.getInt(PathRecord.SL));
        } catch (MadException e) {
            throw new MadException(
                    e.kind(),
                    e.status(),
                    "Found no path to " + target + ": " + e.getMessage()
                            + (e.kind() == MadException.Kind.STATUS ? hint : ""));
        }
    }

    @Override
    public Map<Lid, Integer> serviceLevels(MadSession session) {
        Map<Lid, Integer> levels = new HashMap<>();
        for (Data<PathRecord> path : sa.table(
                session, fromHere(session).set(PathRecord.REVERSIBLE, 1).set(PathRecord.NUM_PATHS, 1), 0, PATIENCE)) {
            levels.putIfAbsent(new Lid(path.getInt(PathRecord.DLID)), path.getInt(PathRecord.SL));
        }
        return levels;
    }

    @Override
    public List<Data<PathRecord>> pathsFrom(MadSession session, Guid port) {
        return sa.table(
                session,
                PathRecord.LAYOUT
                        .builder()
                        .set(PathRecord.SGID, gid(session, port))
                        .set(PathRecord.NUM_PATHS, PathRecord.NUM_PATHS.max()));
    }

    private static byte[] gid(MadSession session, Guid port) {
        long prefix = session.localPort().gid().prefix();
        return new Gid(prefix == 0 ? Gid.DEFAULT_PREFIX : prefix, port).bytes();
    }

    private static Data.Builder<PathRecord> fromHere(MadSession session) {
        return PathRecord.LAYOUT
                .builder()
                .set(PathRecord.SGID, session.localPort().gid().bytes());
    }

    @Override
    public <T> List<Data<T>> table(MadSession session, Data.Builder<T> match) {
        return sa.table(session, match);
    }
}
