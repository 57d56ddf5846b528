/** The perfquery and sample commands. */
@NullMarked
package org.ibscope.pma.internal.command;

import org.jspecify.annotations.NullMarked;
