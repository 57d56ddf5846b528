/** The saquery command. */
@NullMarked
package org.ibscope.sa.internal.command;

import org.jspecify.annotations.NullMarked;
