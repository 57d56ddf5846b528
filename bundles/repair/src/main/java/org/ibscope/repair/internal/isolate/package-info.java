@NullMarked
package org.ibscope.repair.internal.isolate;

import org.jspecify.annotations.NullMarked;
