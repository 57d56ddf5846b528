package org.ibscope.reach.internal.pair;

/** One of the things that two ports need in order to talk, and how it stands. */
record Step(Topic topic, State state, String message, String advice) {
    /** In the order in which they are judged. RDMA needs all but the last. */
    enum Topic {
        LINK("link"),
        LID("LID"),
        PARTITION("partition"),
        ENFORCEMENT("enforcement"),
        ROUTE("route"),
        ROUTE_BACK("route back"),
        SIZE("MTU, rate"),
        IPOIB("IPoIB");

        final String label;

        Topic(String label) {
            this.label = label;
        }
    }

    /** The best first. */
    enum State {
        OK,
        /** It was not looked at, since this kind of source or fabric never tells. */
        ASSUMED,
        UNKNOWN,
        FAILED
    }

    static Step ok(Topic topic, String message) {
        return new Step(topic, State.OK, message, "");
    }

    static Step unknown(Topic topic, String message, String advice) {
        return new Step(topic, State.UNKNOWN, message, advice);
    }

    static Step failed(Topic topic, String message, String advice) {
        return new Step(topic, State.FAILED, message, advice);
    }

    boolean isObstacle() {
        return state == State.UNKNOWN || state == State.FAILED;
    }
}
