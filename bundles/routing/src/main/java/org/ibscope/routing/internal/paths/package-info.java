@NullMarked
package org.ibscope.routing.internal.paths;

import org.jspecify.annotations.NullMarked;
