/** A simulated fabric that speaks bytes below the transport interface. */
@NullMarked
package org.ibscope.sim.internal;

import org.jspecify.annotations.NullMarked;
