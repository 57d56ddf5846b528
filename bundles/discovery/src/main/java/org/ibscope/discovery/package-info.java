/** The fabric scan, and the probes by which vendors add to it. */
@Export
@Version("1.1.0")
@NullMarked
package org.ibscope.discovery;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
