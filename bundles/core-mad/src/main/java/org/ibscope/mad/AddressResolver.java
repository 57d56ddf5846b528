package org.ibscope.mad;

import java.util.List;
import java.util.Map;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.sa.PathRecord;
import org.ibscope.util.IbException;
import org.osgi.annotation.versioning.ConsumerType;

/** Finds out how to reach ports. Register it as a service. Failures are IbExceptions. */
@ConsumerType
public interface AddressResolver {
    /** The LID and service level of the port with a GUID. */
    Address resolve(MadSession session, Guid port);

    /** A LID with the service level of the path to it. */
    Address resolve(MadSession session, Lid lid);

    /** The service level from the local port to each LID that it can reach. */
    Map<Lid, Integer> serviceLevels(MadSession session);

    /** The paths from the port with a GUID to all others, for every LID of each. */
    List<Data<PathRecord>> pathsFrom(MadSession session, Guid port);

    /** The subnet administrator's table of all records that match the fields that are set. */
    default <T> List<Data<T>> table(MadSession session, Data.Builder<T> match) {
        throw new IbException("This resolver cannot read the subnet administrator's tables");
    }
}
