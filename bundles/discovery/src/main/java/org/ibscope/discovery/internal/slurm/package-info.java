/** The fabric as Slurm's topology/tree plugin wants it. */
@NullMarked
package org.ibscope.discovery.internal.slurm;

import org.jspecify.annotations.NullMarked;
