/** The commands cables and hardware. */
@NullMarked
package org.ibscope.phy.internal.command;

import org.jspecify.annotations.NullMarked;
