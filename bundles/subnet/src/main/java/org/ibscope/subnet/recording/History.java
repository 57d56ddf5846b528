package org.ibscope.subnet.recording;

import java.nio.file.Path;
import java.util.Optional;
import org.ibscope.util.TimeRange;
import org.osgi.annotation.versioning.ProviderType;

/** Reads what serve has recorded, whether or not it is running. */
@ProviderType
public interface History {
    /**
     * Opens a subnet's record of a time. Close it after use.
     *
     * @param folder the subnet's
     * @return empty if serve has recorded nothing at all
     * @throws InputException if the record cannot be read
     */
    Optional<Recording> open(Path folder, TimeRange range);
}
