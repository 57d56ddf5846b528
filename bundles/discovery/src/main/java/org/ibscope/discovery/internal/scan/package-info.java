/** The scan. */
@NullMarked
package org.ibscope.discovery.internal.scan;

import org.jspecify.annotations.NullMarked;
