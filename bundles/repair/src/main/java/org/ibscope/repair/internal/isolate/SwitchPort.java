package org.ibscope.repair.internal.isolate;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.fabric.DirectedRoutes;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.site.IsolatedCables;
import org.ibscope.mad.Address;
import org.ibscope.mad.Guid;
import org.ibscope.mad.LinkSettings;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Request;
import org.ibscope.mad.Route;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.util.IbException;

/** The switch's end of a cable, with all its planes, reached by routes that do not cross that cable where there are any. */
final class SwitchPort {
    private final MadSession session;
    private final Port whole;
    private final Map<Port, Address> planes = new LinkedHashMap<>();
    private final boolean crossesCable;

    /**
     * Finds the routes, and sends nothing.
     *
     * @param whole in the fabric with its planes merged
     * @param isolated other cables not to count on
     */
    SwitchPort(MadSession session, Fabric scanned, Port whole, IsolatedCables isolated) {
        this.session = session;
        this.whole = whole;
        List<Port> own = Planes.of(scanned).planes(whole.id());
        DirectedRoutes around = DirectedRoutes.of(scanned.part(
                node -> true,
                port -> !own.contains(port) && !(port.node().isSwitch() && isolated.has(port.id(), scanned))));
        crossesCable = own.stream().anyMatch(port -> around.to(port) == null);
        for (Port port : own) {
            Route route = Optional.ofNullable(around.to(port))
                    .orElseGet(() -> DirectedRoutes.of(scanned).to(port));
            if (route == null) {
                throw new IbException("there is no route from this host to " + port.node());
            }
            planes.put(port, Address.of(route));
        }
    }

    Port port() {
        return whole;
    }

    /** Whether the only way to the switch is through the cable itself. */
    boolean crossesCable() {
        return crossesCable;
    }

    /** Whether the scan saw all its planes disabled. */
    boolean wasDisabled() {
        return planes.keySet().stream().allMatch(Port::isDisabled);
    }

    /** One Set for each plane that needs it, after the switch has confirmed its GUID. */
    void set(boolean disabled) {
        planes.forEach((port, address) -> {
            Data<PortInfo> now = read(port, address);
            if (isDisabled(now) != disabled) {
                session.describe(address, port.node().description());
                LinkSettings settings = port.settings();
                boolean isExtended = settings != null
                        && (settings.capabilities().get(PortInfo.CAPABILITY_MASK) & PortInfo.HAS_EXTENDED_SPEEDS) != 0;
                Data<PortInfo> after = session.write(
                        Request.set(
                                address,
                                PortInfo.unchanged(now)
                                        .set(PortInfo.PHYSICAL_STATE, disabled ? PortInfo.DISABLED : PortInfo.POLLING)
                                        .build(),
                                port.number() | (isExtended ? PortInfo.KNOWS_EXTENDED_SPEEDS : 0)),
                        found -> isDisabled(found) == disabled);
                // A switch may answer before the state has changed.
                if (isDisabled(after) != disabled && isDisabled(read(port, address)) != disabled) {
                    throw new IbException(port + " took the Set, but did not change");
                }
            }
        });
    }

    private Data<PortInfo> read(Port port, Address address) {
        Guid answered = new Guid(session.get(address, NodeInfo.LAYOUT, 0).get(NodeInfo.GUID));
        if (!answered.equals(port.node().guid())) {
            throw new IbException("the route " + address + " now leads to " + answered + ", not to " + port.node()
                    + "; run the command again");
        }
        return session.get(address, PortInfo.LAYOUT, port.number());
    }

    private static boolean isDisabled(Data<PortInfo> info) {
        return info.get(PortInfo.PHYSICAL_STATE) == PortInfo.DISABLED;
    }

    private Stream<Data<PortInfo>> readAll() {
        return planes.entrySet().stream().map(each -> read(each.getKey(), each.getValue()));
    }

    /** Whether any plane is disabled now. Empty if the switch does not tell. */
    Optional<Boolean> isDisabled() {
        try {
            return Optional.of(readAll().anyMatch(SwitchPort::isDisabled));
        } catch (IbException e) {
            return Optional.empty();
        }
    }

    /** The least state that any plane has now, such as {@link PortInfo#ACTIVE}. */
    int state() {
        return readAll()
                .mapToInt(info -> info.get(PortInfo.PHYSICAL_STATE) == PortInfo.LINK_UP
                        ? info.getInt(PortInfo.STATE)
                        : PortInfo.DOWN)
                .min()
                .orElseThrow();
    }
}
