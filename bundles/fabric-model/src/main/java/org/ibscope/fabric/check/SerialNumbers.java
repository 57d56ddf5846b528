package org.ibscope.fabric.check;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** Says where a vendor's answers hold serial numbers, so that a support bundle can replace them. Register it as a service. */
@ConsumerType
public interface SerialNumbers {
    /** Bytes of text in a MAD. */
    record Place(int offset, int length) {}

    /** Whether {@link #in} tells all private text of the attribute that this request or answer is about. */
    boolean knows(byte[] mad);

    List<Place> in(byte[] answer);
}
