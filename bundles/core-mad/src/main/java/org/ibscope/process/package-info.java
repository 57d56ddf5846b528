/** Runs other programs. */
@Export(attribute = {"ibscope=private", "mandatory:=ibscope"})
@Version("1.0.0")
@NullMarked
package org.ibscope.process;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
