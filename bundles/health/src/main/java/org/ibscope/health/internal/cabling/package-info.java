/** Cabling plans, how a fabric differs from one, and the checks of a fabric's shape. */
@NullMarked
package org.ibscope.health.internal.cabling;

import org.jspecify.annotations.NullMarked;
