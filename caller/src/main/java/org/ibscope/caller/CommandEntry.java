package org.ibscope.caller;

import java.util.List;

/** Runs a command, given its name and arguments, and returns its exit status. core-mad registers it. */
public interface CommandEntry {
    /** For the user who started this process. With no words, it lists the commands. */
    int run(List<String> words);

    /** The same for the command of a process that goes on as a service. */
    int serve(List<String> words, ServiceHost host);

    /** For a client of the service. */
    int runFor(Client client, List<String> words);
}
