/** The attributes of subnet management. Fields bear the names that smpquery prints. */
@Export
@Version("1.1.0")
@NullMarked
package org.ibscope.mad.smp;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
