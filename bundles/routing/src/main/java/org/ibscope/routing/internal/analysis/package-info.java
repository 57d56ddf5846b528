/** What a fabric's forwarding tables do to its traffic. */
@NullMarked
package org.ibscope.routing.internal.analysis;

import org.jspecify.annotations.NullMarked;
