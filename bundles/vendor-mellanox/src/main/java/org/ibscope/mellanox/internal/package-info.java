/** What only Mellanox's devices, and those built on them, can tell. */
@NullMarked
package org.ibscope.mellanox.internal;

import org.jspecify.annotations.NullMarked;
