/** Attribute layouts: each is declared once and drives decoding, encoding, text, JSON and SA masks. */
@Export
@Version("1.0.0")
@NullMarked
package org.ibscope.mad.layout;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
