package org.ibscope.routing.internal.analysis;

/** What becomes of a packet, from best to worst. */
enum RouteOutcome {
    ARRIVES,
    /** It comes to an entry or a cable that was not read. */
    UNKNOWN,
    NO_ROUTE,
    DEAD_PORT,
    /** It is handed to a port that does not have its LID. */
    WRONG_PORT,
    LOOP;

    RouteOutcome orWorse(RouteOutcome other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
