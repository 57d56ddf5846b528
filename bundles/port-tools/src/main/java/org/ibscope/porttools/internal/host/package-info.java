/** ibping and ibsysstat, which talk to a server on another host. */
@NullMarked
package org.ibscope.porttools.internal.host;

import org.jspecify.annotations.NullMarked;
