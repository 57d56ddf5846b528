/** The checks of adaptive routing and of ports that call themselves unhealthy. */
@NullMarked
package org.ibscope.adaptive.internal.check;

import org.jspecify.annotations.NullMarked;
