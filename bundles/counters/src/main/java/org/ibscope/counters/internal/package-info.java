/** The sweep of the whole fabric's counters, and the commands that show it. */
@NullMarked
package org.ibscope.counters.internal;

import org.jspecify.annotations.NullMarked;
