/** The readers of NCCL's and UCX's logs, for explain --log. */
@NullMarked
package org.ibscope.joblogs.internal;

import org.jspecify.annotations.NullMarked;
