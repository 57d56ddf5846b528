@Capability(namespace = "ibscope.group", name = "health")
@NullMarked
package org.ibscope.saved.internal;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Capability;
