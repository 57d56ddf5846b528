/** What a scheduler implements for serve --drain. Private to ibscope's own bundles: any release may change it. */
@Export(attribute = {"ibscope=private", "mandatory:=ibscope"})
@Version("0.1.0")
@NullMarked
package org.ibscope.drain;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
