/** Counters across the fabric: the sweep, and the commands that show it. */
@NullMarked
package org.ibscope.health.internal.counters;

import org.jspecify.annotations.NullMarked;
