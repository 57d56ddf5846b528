/** The performance management client. */
@Export
@Version("1.1.0")
@NullMarked
package org.ibscope.pma;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
