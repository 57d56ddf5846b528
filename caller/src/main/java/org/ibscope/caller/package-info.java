/** How the launcher calls a command. The launcher exports this package to core-mad, whose own classes it cannot see. */
@NullMarked
package org.ibscope.caller;

import org.jspecify.annotations.NullMarked;
