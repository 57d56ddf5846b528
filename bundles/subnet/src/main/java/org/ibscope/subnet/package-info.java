/** The subnets that this host has seen, and where each keeps its state. */
@Export(attribute = {"ibscope=private", "mandatory:=ibscope"})
@Version("0.1.0")
@NullMarked
package org.ibscope.subnet;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
