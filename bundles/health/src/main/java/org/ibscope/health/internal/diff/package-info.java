/** What changed between two states of a fabric. */
@NullMarked
package org.ibscope.health.internal.diff;

import org.jspecify.annotations.NullMarked;
