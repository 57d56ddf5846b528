@NullMarked
package org.ibscope.repair.internal.order;

import org.jspecify.annotations.NullMarked;
