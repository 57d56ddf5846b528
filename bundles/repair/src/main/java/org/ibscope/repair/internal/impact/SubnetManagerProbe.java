package org.ibscope.repair.internal.impact;

import java.util.List;
import java.util.Optional;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Port;
import org.ibscope.mad.Address;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Reply;
import org.ibscope.mad.Request;
import org.ibscope.mad.smp.SmInfo;

/** Traffic goes round a missing cable only when the subnet manager has rerouted it. Ports stay Active after it has died. */
public final class SubnetManagerProbe {
    private SubnetManagerProbe() {}

    /** A gap if the outage needs new routes, and no master answers. */
    public static Optional<Gap> doubt(Impact impact, MadSession session) {
        boolean needsRoutes = impact.outage().cables().stream()
                .anyMatch(cable -> cable.b().node().isSwitch());
        // Without SMPs, the subnet manager itself has just told the fabric.
        if (!needsRoutes || !session.options().allowsSmps()) {
            return Optional.empty();
        }
        Port manager = impact.manager();
        if (manager != null) {
            Reply<SmInfo> reply = session.call(Request.get(Address.of(manager.lid()), SmInfo.LAYOUT, 0));
            if (reply.ok() && reply.data().get(SmInfo.STATE) == SmInfo.MASTER) {
                return Optional.empty();
            }
        }
        return Optional.of(new Gap(
                List.of(),
                "no master subnet manager answers, so the traffic may not be rerouted",
                "Run ibscope check --only subnet-manager."));
    }
}
