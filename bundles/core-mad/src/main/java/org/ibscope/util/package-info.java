/** Errors, numbers, text and files as ibscope's users meet them. */
@Export
@Version("1.1.0")
@NullMarked
package org.ibscope.util;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
