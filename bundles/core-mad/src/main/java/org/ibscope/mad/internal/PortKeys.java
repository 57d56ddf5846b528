package org.ibscope.mad.internal;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.ibscope.mad.Address;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.Reply;
import org.ibscope.mad.Request;
import org.ibscope.mad.Route;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.sa.NodeRecord;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.mad.transport.MadHeader;
import org.jspecify.annotations.Nullable;

/** Picks the key for each request of one session. A port does not say who it is without its key, so the files must. */
final class PortKeys {
    private final KeyFiles files;
    private final SessionOptions options;
    private final LocalPort local;

    /** What the subnet administrator said of LIDs that the files do not settle. */
    private final Map<Lid, Optional<Guid>> lookedUp = new ConcurrentHashMap<>();

    PortKeys(KeyFiles files, SessionOptions options, LocalPort local) {
        this.files = files;
        this.options = options;
        this.local = local;
    }

    /** The query that must be answered before the request's key is known, or null if there is none. */
    @Nullable
    Request<NodeRecord> lookUp(Request<?> request) {
        Lid lid = request.address().lid();
        Lid manager = options.smLid() != null ? options.smLid() : local.smLid();
        return lid == null
                        || keysFor(request).isEmpty()
                        || files.owner(lid) != null
                        || lookedUp.containsKey(lid)
                        || !manager.isUnicast()
                ? null
                : Request.record(
                        Address.of(manager, local.smServiceLevel()),
                        NodeRecord.LAYOUT.builder().set(NodeRecord.LID, lid.value()));
    }

    /** Takes the answer to {@link #lookUp}. */
    void learn(Request<NodeRecord> query, Reply<NodeRecord> reply) {
        Lid lid = new Lid(query.payload().getInt(NodeRecord.LID));
        if (reply.ok()) {
            lookedUp.put(
                    lid, Optional.of(new Guid(reply.data().get(NodeRecord.INFO).get(NodeInfo.PORT_GUID))));
        } else {
            lookedUp.putIfAbsent(lid, Optional.empty());
        }
    }

    /** The request's M_Key or vendor key, or 0 if the files have none for it. */
    long key(Request<?> request) {
        Map<Guid, Long> keys = keysFor(request);
        Guid port = keys.isEmpty() ? null : port(request.address());
        return port == null ? 0 : keys.getOrDefault(port, 0L);
    }

    /** What to add to the message of a timeout. Empty if the files list the port. */
    String hint(Request<?> request) {
        String file = takesKey(request) ? fileThatLacks(request) : null;
        return file == null
                ? ""
                : "; no key was sent, because " + files.folder.resolve(file) + " does not list that port";
    }

    private @Nullable String fileThatLacks(Request<?> request) {
        Map<Guid, Long> keys = keysFor(request);
        Guid port = port(request.address());
        if (port == null && !keys.isEmpty()) {
            Lid lid = request.address().lid();
            return lid != null && owner(lid) == null ? KeyFiles.LIDS : KeyFiles.NEIGHBORS;
        }
        if (keys.containsKey(port)) {
            return null;
        }
        return isSmp(request) ? KeyFiles.M_KEYS : KeyFiles.VENDOR_KEYS;
    }

    private boolean takesKey(Request<?> request) {
        return isSmp(request)
                ? options.mKey() == 0
                : request.layout().madClass().id() == MadHeader.KEYED_VENDOR_CLASS;
    }

    private Map<Guid, Long> keysFor(Request<?> request) {
        return !takesKey(request) ? Map.of() : isSmp(request) ? files.mKeys : files.vendorKeys;
    }

    private static boolean isSmp(Request<?> request) {
        return request.layout().madClass().equals(MadClass.SMP);
    }

    private @Nullable Guid port(Address address) {
        Lid lid = address.lid();
        Route route = address.route();
        Guid at = lid == null ? local.gid().guid() : owner(lid);
        for (int hop = 1; at != null && route != null && hop <= route.hops(); hop++) {
            at = files.behind(at, route.port(hop));
        }
        return at;
    }

    private @Nullable Guid owner(Lid lid) {
        return lookedUp.getOrDefault(lid, Optional.ofNullable(files.owner(lid))).orElse(null);
    }
}
