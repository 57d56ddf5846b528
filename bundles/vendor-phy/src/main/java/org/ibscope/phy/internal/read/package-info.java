/** Reads the registers of a whole fabric, and keeps them in snapshots. */
@NullMarked
package org.ibscope.phy.internal.read;

import org.jspecify.annotations.NullMarked;
