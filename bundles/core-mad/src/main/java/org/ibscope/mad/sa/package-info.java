/** The records of subnet administration. */
@Export
@Version("1.0.0")
@NullMarked
package org.ibscope.mad.sa;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
