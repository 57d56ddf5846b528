/** Finds, parses and runs commands. */
@NullMarked
package org.ibscope.command.internal;

import org.jspecify.annotations.NullMarked;
