/** The subscription to the SA's traps; serve --traps. */
@NullMarked
package org.ibscope.traps.internal;

import org.jspecify.annotations.NullMarked;
