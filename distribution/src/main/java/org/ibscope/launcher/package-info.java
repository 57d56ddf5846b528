/** Starts Felix with the distribution's bundles, and hands it the command line. */
@NullMarked
package org.ibscope.launcher;

import org.jspecify.annotations.NullMarked;
