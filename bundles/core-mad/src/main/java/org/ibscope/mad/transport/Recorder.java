package org.ibscope.mad.transport;

import org.osgi.annotation.versioning.ProviderType;

/** Writes down what passes through a transport, for {@code --record}. */
@ProviderType
public interface Recorder {
    boolean isRecording();

    /** The transport itself, while nothing is being recorded. */
    Transport around(Transport transport);
}
