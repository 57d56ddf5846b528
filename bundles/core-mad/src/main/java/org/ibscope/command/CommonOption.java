package org.ibscope.command;

import picocli.CommandLine.Model.OptionSpec;

/** The options that the tools of infiniband-diags share. */
enum CommonOption {
    CONFIG('z', "config", "FILE", "Read defaults from FILE, after /etc/infiniband-diags/ibdiag.conf."),
    CA('C', "Ca", "NAME", "The local device to use."),
    PORT('P', "Port", "N", "The local port to use."),
    DIRECT('D', "Direct", "", "The address is a directed route, such as 0,1,33."),
    LID('L', "Lid", "", "The address is a LID (the default)."),
    GUID('G', "Guid", "", "The address is a port GUID."),
    TIMEOUT('t', "timeout", "MS", "How long to wait for each answer before asking again."),
    SM_PORT('s', "sm_port", "LID", "Ask the subnet administrator at this LID."),
    SHOW_KEYS('K', "show_keys", "", "Show keys in the output."),
    M_KEY('y', "m_key", "KEY", "The M_Key to send. Give - to be asked for it."),
    P_KEY_INDEX(
            'Y',
            "pkey-idx",
            "N",
            "Which entry of the local partition table to use for general services. By default, the one with the default P_Key."),
    ERRORS('e', "errors", "", "Accepted for scripts: errors are always shown."),
    VERBOSE('v', "verbose", "", "Say which local port is used."),
    DEBUG('d', "debug", "", "The same as -v. IBSCOPE_LOG=debug shows each MAD.");

    final char letter;
    private final String longName;
    private final String label;
    private final String description;

    CommonOption(char letter, String longName, String label, String description) {
        this.letter = letter;
        this.longName = longName;
        this.label = label;
        this.description = description;
    }

    OptionSpec spec() {
        OptionSpec.Builder option = OptionSpec.builder("-" + letter, "--" + longName)
                .description(description)
                .userObject(this);
        return (label.isEmpty()
                        ? option.type(boolean.class)
                        : option.type(String.class).paramLabel(label))
                .build();
    }
}
