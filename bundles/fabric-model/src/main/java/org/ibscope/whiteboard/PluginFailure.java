package org.ibscope.whiteboard;

import java.util.List;
import org.ibscope.fabric.Gap;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** A plugin threw, or ran past its deadline. */
public final class PluginFailure extends Exception {
    private static final long serialVersionUID = 1;

    private final String advice;

    PluginFailure(String message, String advice, @Nullable Throwable cause) {
        super(message, cause);
        this.advice = advice;
    }

    /** As the run reports it. */
    public Gap gap() {
        return new Gap(List.of(), Text.printable(String.valueOf(getMessage())), advice);
    }

    /** For a step that reads the user's files or options: a refusal of those is no fault of the plugin, and ends the run. */
    public void rethrowBadInput() {
        if (getCause() instanceof InputException refusal) {
            throw refusal;
        }
    }
}
