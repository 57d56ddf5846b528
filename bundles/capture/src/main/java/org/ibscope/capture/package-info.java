/** Capture files, and the way to record one. */
@Export(attribute = {"ibscope=private", "mandatory:=ibscope"})
@Version("0.1.0")
@NullMarked
package org.ibscope.capture;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
