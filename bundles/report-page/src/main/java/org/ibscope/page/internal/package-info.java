/** The parts of the page. Its script and style are resources of this package. */
@Capability(namespace = "ibscope.group", name = "health")
@NullMarked
package org.ibscope.page.internal;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Capability;
