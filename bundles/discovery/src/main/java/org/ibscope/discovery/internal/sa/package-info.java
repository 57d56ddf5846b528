@NullMarked
package org.ibscope.discovery.internal.sa;

import org.jspecify.annotations.NullMarked;
