package org.ibscope.jobs.internal;

import org.ibscope.fabric.HostName;
import org.ibscope.fabric.names.HostKinds;
import org.ibscope.fabric.names.PortIndex;

/**
 * One of the names of {@code --nodes}: gpu014, or gpu014:mlx5_5. A GUID or a GID is a host of its own.
 *
 * @param adapter empty for the whole host
 */
record AskedName(String host, String adapter) {
    static AskedName of(String name) {
        String[] words = name.split("[: ]", 3);
        return words.length < 2 || PortIndex.guid(name).isPresent()
                ? new AskedName(name, "")
                : new AskedName(words[0], words[1]);
    }

    /** Equal for the spellings of one host's name. */
    String key() {
        return HostKinds.key(host);
    }

    boolean includes(HostName name) {
        return HostKinds.host(name).equals(key()) && allows(name);
    }

    /** Whether an adapter is called as this asks, whatever its host. */
    boolean allows(HostName name) {
        return adapter.isEmpty() || HostKinds.adapter(adapter).equals(HostKinds.adapter(name.adapter()));
    }
}
