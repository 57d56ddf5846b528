/** The attributes of congestion control. */
@Export(attribute = {"ibscope=private", "mandatory:=ibscope"})
@Version("1.0.0")
@NullMarked
package org.ibscope.mad.cc;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
