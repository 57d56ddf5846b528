/** A fabric as text, in each of its formats. */
@NullMarked
package org.ibscope.discovery.internal.print;

import org.jspecify.annotations.NullMarked;
