/** The immutable model of a fabric. A node is its GUID, and a port its node's GUID and its number. */
@Export
@Version("1.1.0")
@NullMarked
package org.ibscope.fabric;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
