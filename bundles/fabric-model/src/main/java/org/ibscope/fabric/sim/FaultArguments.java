package org.ibscope.fabric.sim;

import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** The words after a fault's verb. Each method takes the next ones, and throws an InputException if they are wrong. */
@ProviderType
public interface FaultArguments {
    /** Takes NODE: a GUID, a description, a host's name, {@code switches} or {@code all}. */
    List<SimulatedNode> nodes();

    /** Takes NODE PORT. */
    SimulatedPort port();

    /** Takes a number from 0 to {@code max}. {@code what} names it in an error, as in "the temperature". */
    int number(String what, int max);

    /** Takes any word. {@code what} names it if it is missing, as in "a version". */
    String word(String what);

    /** How many words are left, for arguments that may be left out. */
    int remaining();
}
