package org.ibscope.pma;

import org.ibscope.mad.Address;

/**
 * A port as performance management addresses it.
 *
 * @param agent the LID of its switch or of the port itself, with the service level of the path there
 */
public record PmPort(Address agent, int number) {}
