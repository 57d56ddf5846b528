/** isolate and restore, for other bundles. */
@Export(attribute = {"ibscope=private", "mandatory:=ibscope"})
@Version("0.1.0")
@NullMarked
package org.ibscope.repair;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
