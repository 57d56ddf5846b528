/** Takes snapshots from the live fabric and from files. */
@NullMarked
package org.ibscope.discovery.internal.snapshot;

import org.jspecify.annotations.NullMarked;
