package org.ibscope.discovery.internal.command;

import org.ibscope.command.Invocation;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.file.CacheFile;
import org.ibscope.util.InputException;

/** What the commands here do about a fabric that is not whole. */
final class Gaps {
    private Gaps() {}

    /** Says on standard error what could not be read, after the output so that it is seen. */
    static void warn(Invocation call, Fabric fabric) {
        call.out().flush();
        fabric.gaps().forEach(gap -> call.warn(fabric.describe(gap)));
    }

    /** Reads a cache. One that is cut short is refused, or its missing part would be printed as a change. */
    static Fabric wholeCache(Invocation call, String file) {
        Fabric fabric = CacheFile.read(call.path(file));
        if (!fabric.complete()) {
            throw new InputException(fabric.describe(fabric.gaps().get(0)));
        }
        return fabric;
    }
}
