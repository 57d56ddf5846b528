/** The attributes of performance management. Fields bear the names that perfquery prints. */
@Export
@Version("1.0.0")
@NullMarked
package org.ibscope.mad.pm;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
