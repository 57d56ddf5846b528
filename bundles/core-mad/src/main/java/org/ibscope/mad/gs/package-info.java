/** What the general services have in common. */
@Export
@Version("1.0.0")
@NullMarked
package org.ibscope.mad.gs;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
