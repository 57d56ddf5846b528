package org.ibscope.fabric.watch;

import java.time.Instant;
import org.ibscope.fabric.check.Finding;

/**
 * A warning or an error that serve holds open.
 *
 * @param id stays the same until it closes, through restarts too
 * @param finding as its check last gave it
 * @param first as it was when it opened, or when its ports or its severity last changed
 * @param seen the last sweep that had it. One that is gone stays open for a while, in case it comes back
 * @param isUnknown whether what it is about could not be read in the last sweep
 */
public record OpenFinding(
        long id, String check, Finding finding, Finding first, Instant opened, Instant seen, boolean isUnknown) {}
