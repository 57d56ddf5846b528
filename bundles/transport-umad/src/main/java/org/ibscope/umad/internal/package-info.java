/** The transport over the system's libibumad. */
@NullMarked
package org.ibscope.umad.internal;

import org.jspecify.annotations.NullMarked;
