package org.ibscope.mirror.internal;

import java.util.List;
import org.ibscope.fabric.sim.SimulatedAgent;
import org.ibscope.fabric.sim.SimulatedAnswer;
import org.ibscope.fabric.sim.SimulatedRequest;
import org.ibscope.fabric.sim.SimulatedState;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.mirror.Lossy;
import org.osgi.service.component.annotations.Component;

/**
 * Simulates the attributes for mirroring and lossy links. It stores them, and copies no packets. Like ibmirror, it
 * learns a node's device and firmware from GeneralInfo, which vendor-mellanox's agent answers.
 */
@Component
public final class MirrorAgent implements SimulatedAgent {
    @Override
    public List<Layout<?>> attributes() {
        return MirrorLayouts.ALL;
    }

    @Override
    public SimulatedAnswer answer(SimulatedRequest request) {
        if (!isSupported(request)) {
            return SimulatedAnswer.PASS;
        }
        Layout<?> layout =
                attributes().stream().filter(request::isFor).findAny().orElseThrow();
        SimulatedState state = request.node().state();
        if (request.port(request.modifier()).isEmpty()) {
            return SimulatedAnswer.refuse(MadHeader.BAD_VALUE);
        }
        String key = "mirror." + layout.name() + "." + request.modifier();
        if (request.isSet()) {
            state.setData(key, request.data(layout));
        }
        return SimulatedAnswer.of(state.data(key, layout));
    }

    /** Every Mellanox adapter can be the end of a lossy link. Of the switches, one model has these attributes. */
    private static boolean isSupported(SimulatedRequest request) {
        boolean lossy = request.isFor(Lossy.LAYOUT);
        return request.ask(Firmware.LAYOUT, 0)
                .map(Firmware::of)
                .filter(firmware -> request.node().isSwitch()
                        ? firmware.canMirror() && !(lossy && firmware.tooOldForLossy())
                        : lossy)
                .isPresent();
    }
}
