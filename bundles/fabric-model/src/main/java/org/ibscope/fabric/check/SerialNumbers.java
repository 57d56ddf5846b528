package org.ibscope.fabric.check;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** Says where a vendor's answers hold serial numbers, so that a support bundle can replace them. Register it as a service. */
@ConsumerType
public interface SerialNumbers {
    /** Bytes of text in a MAD. */
    record Place(int offset, int length) {}

    List<Place> in(byte[] answer);
}
