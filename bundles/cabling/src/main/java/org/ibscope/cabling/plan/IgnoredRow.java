package org.ibscope.cabling.plan;

import org.ibscope.fabric.check.Evidence;

/**
 * A part of a plan that gives no cable to compare.
 *
 * @param line 0 if the plan is no table
 */
record IgnoredRow(String file, int line, Evidence why) {}
