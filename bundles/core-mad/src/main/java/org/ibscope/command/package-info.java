/** Commands: each is declared once, with picocli, and serves the command line and the shell alike. */
@Export
@Version("1.1.0")
@NullMarked
package org.ibscope.command;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
