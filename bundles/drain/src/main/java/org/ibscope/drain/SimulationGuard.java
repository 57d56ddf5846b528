package org.ibscope.drain;

import java.util.Map;
import org.ibscope.fabric.check.Setting;
import org.ibscope.util.IbException;
import org.osgi.framework.BundleContext;

/** Keeps a simulated fabric's faults from a real scheduler. A {@link Drainer} lists the option, and asks before each write. */
public record SimulationGuard(boolean isSimulated) {
    public static final Setting OPTION = Setting.flag(
            "drain-simulated", "Let a simulated fabric's faults drain the real scheduler's nodes of the same names.");

    public static SimulationGuard of(BundleContext context) {
        return new SimulationGuard("sim".equals(context.getProperty("ibscope.transport")));
    }

    public void beforeWrite(String scheduler, Map<String, String> options) {
        if (isSimulated && !options.containsKey(OPTION.name())) {
            throw new IbException(
                    "the fabric is simulated, and " + scheduler + " is real. Add --dry-run, or --" + OPTION.name());
        }
    }
}
