/** The counter sweep. */
@NullMarked
package org.ibscope.pma.internal;

import org.jspecify.annotations.NullMarked;
