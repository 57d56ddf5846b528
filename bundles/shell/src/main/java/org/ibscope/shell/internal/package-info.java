/** The Gogo shell. */
@NullMarked
package org.ibscope.shell.internal;

import org.jspecify.annotations.NullMarked;
