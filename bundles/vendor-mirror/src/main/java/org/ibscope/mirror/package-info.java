/** Port mirroring and lossy links, on the switch that has them. */
@Export(attribute = {"ibscope=private", "mandatory:=ibscope"})
@Version("1.0.0")
@NullMarked
package org.ibscope.mirror;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
