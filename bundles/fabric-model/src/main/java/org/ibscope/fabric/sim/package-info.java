/** Lets a bundle add its devices and faults to the simulated fabric. Begin with {@link SimulatedAgent}. */
@Export
@Version("1.1.0")
@NullMarked
package org.ibscope.fabric.sim;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
