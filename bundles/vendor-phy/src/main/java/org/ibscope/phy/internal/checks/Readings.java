package org.ibscope.phy.internal.checks;

import java.util.Set;
import java.util.stream.Stream;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.mad.Guid;
import org.ibscope.phy.internal.read.RegisterValues;
import org.ibscope.phy.internal.registers.Register;

/** What the checks say of a reading that they do not have. */
final class Readings {
    static final String NONE = "not supported by these devices, or not read";

    static final Evidence UNSUPPORTED = Evidence.exempt("not supported by the device"),
            UNREAD =
                    Evidence.missing(
                            "some registers were not read",
                            "Read the fabric again, with a longer --timeout if a device is slow.");

    private Readings() {}

    /** For a device of which there is nothing. */
    static Evidence absent(Node node, Set<Guid> unsupported) {
        return unsupported.contains(node.guid()) ? UNSUPPORTED : UNREAD;
    }

    /** For a check that needs one register, and uses others where the device has them. */
    static Evidence of(RegisterValues values, Register<?> needed, Register<?>... used) {
        if (values.get(needed).isEmpty()) {
            return values.isRefused(needed) ? UNSUPPORTED : UNREAD;
        }
        return Stream.of(used).allMatch(values::isAnswered) ? Evidence.JUDGED : UNREAD;
    }
}
