/** The commands that scan a fabric or read a saved one. */
@NullMarked
package org.ibscope.discovery.internal.command;

import org.jspecify.annotations.NullMarked;
