/** The sweep of the whole fabric's counters, and the commands that show it. */
@Capability(namespace = "ibscope.group", name = "health")
@NullMarked
package org.ibscope.counters.internal;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Capability;
