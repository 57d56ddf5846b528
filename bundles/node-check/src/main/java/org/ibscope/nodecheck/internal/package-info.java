@Capability(namespace = "ibscope.group", name = "jobs")
@NullMarked
package org.ibscope.nodecheck.internal;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Capability;
