package org.ibscope.fabric.sim;

import org.ibscope.mad.layout.Data;

/** What an agent does with a request. */
public sealed interface SimulatedAnswer {
    /**
     * This node does not have the attribute, as far as this agent knows. Other agents are asked, and then the simulator
     * itself. If none has it, a node that answers the class's ClassPortInfo refuses the attribute, as every node does
     * for an SMP. Any other node stays silent.
     */
    SimulatedAnswer PASS = new Pass();

    /** The node drops the request, so the caller times out. */
    SimulatedAnswer SILENCE = new Silence();

    /** A good answer. */
    static SimulatedAnswer of(Data<?> data) {
        return new Reply(data);
    }

    /** An error status, such as {@link org.ibscope.mad.transport.MadHeader#BAD_VALUE}, with the request's own data. */
    static SimulatedAnswer refuse(int status) {
        return new Refusal(status);
    }

    /** Like {@link #PASS}, but these bits are set in the answer that another gives: for a capability in a shared mask. */
    static SimulatedAnswer addBits(Data<?> bits) {
        return new AddedBits(bits);
    }

    /** See {@link #of}. */
    record Reply(Data<?> data) implements SimulatedAnswer {}

    /** See {@link #refuse}. */
    record Refusal(int status) implements SimulatedAnswer {
        public Refusal {
            if (status < 1 || status > 0xffff) {
                throw new IllegalArgumentException("an error status is 1 to 0xffff, not " + status);
            }
        }
    }

    /** See {@link #addBits}. */
    record AddedBits(Data<?> bits) implements SimulatedAnswer {}

    /** See {@link #PASS}. */
    record Pass() implements SimulatedAnswer {}

    /** See {@link #SILENCE}. */
    record Silence() implements SimulatedAnswer {}
}
