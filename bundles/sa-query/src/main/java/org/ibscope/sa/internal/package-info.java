/** The client of the subnet administrator. */
@NullMarked
package org.ibscope.sa.internal;

import org.jspecify.annotations.NullMarked;
