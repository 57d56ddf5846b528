/** Saved fabrics: ibnetdiscover's text and its cache, and ibsim's net files. */
@Export
@Version("1.0.0")
@NullMarked
package org.ibscope.fabric.file;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
