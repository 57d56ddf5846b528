@NullMarked
package org.ibscope.fabric.names;

import org.jspecify.annotations.NullMarked;
