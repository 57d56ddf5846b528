/** NVIDIA's access registers: their layouts, units and codes. Fields have the names that mstreg prints. */
@NullMarked
package org.ibscope.phy.internal.registers;

import org.jspecify.annotations.NullMarked;
