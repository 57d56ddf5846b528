/** NVIDIA's adaptive routing and ExtendedPortInfo: their collectors, two checks and simulated agent. */
@NullMarked
package org.ibscope.adaptive.internal;

import org.jspecify.annotations.NullMarked;
