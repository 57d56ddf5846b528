package org.ibscope.nodecheck.internal;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.LinkWidth;
import org.jspecify.annotations.Nullable;

/**
 * What the user expects of a host. Null is for what was not said.
 *
 * @param growth by a counter's name, how much it may grow between two runs
 * @param hold how long a port must be quiet after errors
 */
record Expectations(
        @Nullable Integer ports,
        @Nullable LinkSpeed speed,
        @Nullable LinkWidth width,
        List<Integer> pKeys,
        Map<String, Long> growth,
        Duration hold) {}
