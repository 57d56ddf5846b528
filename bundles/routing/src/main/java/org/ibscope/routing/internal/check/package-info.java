/** The analysis as a part of the check command. */
@NullMarked
package org.ibscope.routing.internal.check;

import org.jspecify.annotations.NullMarked;
