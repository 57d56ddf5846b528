/** Sweeping a fabric, and noticing what changes. */
@NullMarked
package org.ibscope.monitor.internal.watch;

import org.jspecify.annotations.NullMarked;
