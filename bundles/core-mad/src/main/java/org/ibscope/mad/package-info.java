/** Addresses and link rates, and the sessions through which bundles send management datagrams. */
@Export
@Version("1.1.0")
@NullMarked
package org.ibscope.mad;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
