/** The port counters that a run has read, for any bundle's checks. */
@Export
@Version("1.0.0")
@NullMarked
package org.ibscope.counters;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
