package org.ibscope.nodecheck.internal;

import java.util.List;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/** Whether each port is in the partitions that the user named. */
final class PartitionRule {
    static final String ID = "partitions";

    private static final int FULL = 0x8000;

    private PartitionRule() {}

    /** Without 0x, 8001 could be hex, as in ib0.8001, or decimal, as for OpenSM. */
    static int parseKey(String text) {
        int key = text.strip().matches("0[xX]\\p{XDigit}{1,4}") ? Integer.decode(text.strip()) : 0;
        if ((key & ~FULL) == 0) {
            throw new InputException(
                    "--expect-pkey takes a partition's key in hex, such as 0x8001, not " + Text.quote(text));
        }
        return key;
    }

    static void judge(HostPort port, List<Integer> expected, Verdict verdict) {
        List<Integer> table = port.local().pKeys();
        for (int key : expected) {
            if (table.isEmpty()) {
                verdict.add(ID, port, Evidence.missing("its partition table cannot be read", "See dmesg."));
            } else if (table.contains(key) || table.contains(key | FULL)) {
                verdict.add(ID, port, Evidence.JUDGED);
            } else {
                verdict.fail(
                        ID,
                        port,
                        "%s %s partition 0x%04x"
                                .formatted(
                                        port,
                                        table.contains(key & ~FULL) ? "is only a limited member of" : "lacks",
                                        key),
                        "Give its GUID, " + port.guid() + ", that membership in the subnet manager's partitions.");
            }
        }
    }
}
