/** What a transport provides: local ports that send and receive the bytes of MADs. */
@Export
@Version("1.1.0")
@NullMarked
package org.ibscope.mad.transport;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
