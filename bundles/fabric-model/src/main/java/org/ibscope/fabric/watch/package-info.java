/** What serve knows, for other bundles to follow and add to. */
@Export
@Version("1.0.0")
@NullMarked
package org.ibscope.fabric.watch;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
