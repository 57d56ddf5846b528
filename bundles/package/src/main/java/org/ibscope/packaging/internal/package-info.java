/** The package command. It is in core-mad's group, so that it works under every profile. */
@Capability(namespace = "ibscope.group", name = "core-mad")
@NullMarked
package org.ibscope.packaging.internal;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Capability;
