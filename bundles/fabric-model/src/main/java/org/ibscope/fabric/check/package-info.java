/** Health checking. Collectors add data to a snapshot, and checks are pure functions of one. */
@Export
@Version("1.1.0")
@NullMarked
package org.ibscope.fabric.check;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
