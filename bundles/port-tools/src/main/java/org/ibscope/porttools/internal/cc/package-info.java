/** ibccquery and ibccconfig. */
@NullMarked
package org.ibscope.porttools.internal.cc;

import org.jspecify.annotations.NullMarked;
