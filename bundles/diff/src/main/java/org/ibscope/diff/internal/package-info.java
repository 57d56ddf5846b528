/** What changed between two states of a fabric. */
@NullMarked
package org.ibscope.diff.internal;

import org.jspecify.annotations.NullMarked;
