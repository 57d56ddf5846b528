/** A simulated fabric. It is a transport, so commands exchange the same MADs with it as with a real one. */
@NullMarked
package org.ibscope.sim.internal;

import org.jspecify.annotations.NullMarked;
