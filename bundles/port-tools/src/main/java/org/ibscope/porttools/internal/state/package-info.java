/** ibportstate. */
@NullMarked
package org.ibscope.porttools.internal.state;

import org.jspecify.annotations.NullMarked;
