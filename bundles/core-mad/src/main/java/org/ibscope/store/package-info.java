/** How files in the state folder are locked, versioned and appended to. */
@Export(attribute = {"ibscope=private", "mandatory:=ibscope"})
@Version("0.1.0")
@NullMarked
package org.ibscope.store;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
