/** Running collectors and checks, and their report. */
@Export
@Version("1.0.0")
@NullMarked
package org.ibscope.health;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
