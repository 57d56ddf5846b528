/** Keeps the subnets in the state folder. A profile that names fabric-model has this bundle too. */
@Capability(namespace = "ibscope.group", name = "fabric-model")
@NullMarked
package org.ibscope.subnet.internal;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Capability;
