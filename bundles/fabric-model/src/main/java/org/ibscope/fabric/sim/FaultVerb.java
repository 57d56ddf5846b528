package org.ibscope.fabric.sim;

import java.util.function.Function;

/**
 * A kind of fault, for the {@code sim} command and {@code --faults} files.
 *
 * <pre>{@code
 * new FaultVerb("heat", "NODE PORT CELSIUS", "its module reports this temperature", words -> {
 *     SimulatedPort port = words.port();
 *     int celsius = words.number("the temperature", 150);
 *     return () -> port.state().setNumber("acme.celsius", celsius);
 * })
 * }</pre>
 *
 * <p>The simulator's own verbs cannot be replaced. If several agents have a verb with the same name, the agent that
 * came first keeps it.
 *
 * @param name one word in lower case
 * @param arguments as {@code sim --help} shows them
 * @param help what the fault does, in a few words
 * @param parser reads the arguments and returns the change. The change is run only if no word is left over, so a bad
 *     line changes nothing. For a bad word, throw an {@link org.ibscope.util.InputException}
 */
public record FaultVerb(String name, String arguments, String help, Function<FaultArguments, Runnable> parser) {
    public FaultVerb {
        if (!name.matches("[a-z][a-z0-9-]*")) {
            throw new IllegalArgumentException("a fault's name is one word in lower case, not '" + name + "'");
        }
    }
}
