/** Tools for one port. */
@NullMarked
package org.ibscope.porttools.internal;

import org.jspecify.annotations.NullMarked;
