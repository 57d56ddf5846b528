/** The commands that show and follow forwarding tables. */
@NullMarked
package org.ibscope.routing.internal.command;

import org.jspecify.annotations.NullMarked;
