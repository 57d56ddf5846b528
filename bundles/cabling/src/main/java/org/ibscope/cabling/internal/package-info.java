/** The checks of a fabric's shape, which need no plan. */
@NullMarked
package org.ibscope.cabling.internal;

import org.jspecify.annotations.NullMarked;
