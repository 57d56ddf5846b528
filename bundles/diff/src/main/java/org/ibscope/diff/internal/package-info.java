/** What changed between two states of a fabric. */
@Capability(namespace = "ibscope.group", name = "health")
@NullMarked
package org.ibscope.diff.internal;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Capability;
