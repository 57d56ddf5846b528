/** Slurm: its jobs, and the fabric as its topology plugins want it. */
@NullMarked
package org.ibscope.jobs.internal.slurm;

import org.jspecify.annotations.NullMarked;
