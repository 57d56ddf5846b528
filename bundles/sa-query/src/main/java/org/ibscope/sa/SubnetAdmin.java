package org.ibscope.sa;

import java.util.List;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.Data;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Asks the subnet administrator. A query is a record's builder: the fields that it sets are the ones that must match.
 * The session's SM_Key decides between the trusted and the untrusted view. If another subnet manager takes over
 * meanwhile, that one is asked. Failures are IbExceptions.
 */
@ProviderType
public interface SubnetAdmin {
    Data<ClassPortInfo> classPortInfo(MadSession session);

    /** All the records that match, however many. */
    default <T> List<Data<T>> table(MadSession session, Data.Builder<T> match) {
        return table(session, match, 0);
    }

    /** The same with an attribute modifier, such as {@link PortInfoRecord#ANY_WITH_CAPABILITIES}. */
    <T> List<Data<T>> table(MadSession session, Data.Builder<T> match, int modifier);

    /** The same for a small table: each try waits only {@code patience} timeouts for it. */
    <T> List<Data<T>> table(MadSession session, Data.Builder<T> match, int modifier, int patience);

    /** The one record that matches. */
    <T> Data<T> record(MadSession session, Data.Builder<T> match);
}
