/** The checks of a fabric's shape, which need no plan. */
@Capability(namespace = "ibscope.group", name = "health")
@NullMarked
package org.ibscope.cabling.internal;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Capability;
