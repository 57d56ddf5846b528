/** Plays the registers in the simulator. */
@NullMarked
package org.ibscope.phy.internal.sim;

import org.jspecify.annotations.NullMarked;
