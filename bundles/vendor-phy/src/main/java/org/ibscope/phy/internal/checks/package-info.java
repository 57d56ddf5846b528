/** Judges the physical layer. */
@NullMarked
package org.ibscope.phy.internal.checks;

import org.jspecify.annotations.NullMarked;
