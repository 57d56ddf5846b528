/** What happened to a fabric, and the log that keeps it. */
@NullMarked
package org.ibscope.monitor.internal.events;

import org.jspecify.annotations.NullMarked;
