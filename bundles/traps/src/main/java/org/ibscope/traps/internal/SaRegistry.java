package org.ibscope.traps.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.mad.Address;
import org.ibscope.mad.Batch;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Reply;
import org.ibscope.mad.Request;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.sa.InformInfo;
import org.ibscope.mad.sa.InformInfoRecord;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.transport.LocalPort;

/** Reads and sets the local port's subscriptions at the SA. */
record SaRegistry(MadSession session) implements Subscription.Registry {
    /** About two seconds, as a power of two of 4.096 microseconds. */
    private static final int RESPONSE_TIME = 19;

    @Override
    public Lid manager() {
        return Objects.requireNonNullElseGet(
                session.options().smLid(), () -> session.localPort().smLid());
    }

    private Address address() {
        return Address.of(manager(), session.localPort().smServiceLevel());
    }

    @Override
    public Optional<Set<Integer>> listed() {
        LocalPort local = session.localPort();
        if (local.state() != PortInfo.ACTIVE || !manager().isUnicast()) {
            return Optional.empty();
        }
        Reply<InformInfoRecord> reply = session.call(Request.table(
                        address(),
                        InformInfoRecord.LAYOUT
                                .builder()
                                .set(
                                        InformInfoRecord.SUBSCRIBER_GID,
                                        local.gid().bytes()),
                        0)
                .tries(2));
        MadException failure = reply.failure();
        if (failure == null) {
            return Optional.of(reply.records().stream()
                    .filter(each -> each.get(InformInfoRecord.IS_GENERIC) != 0)
                    .map(each -> each.getInt(InformInfoRecord.TRAP_NUMBER))
                    .collect(Collectors.toSet()));
        }
        return failure.kind() == MadException.Kind.STATUS && isAnswering() ? Optional.of(Set.of()) : Optional.empty();
    }

    /** Where no manager runs, Linux itself refuses every question. */
    private boolean isAnswering() {
        return session.call(Request.get(address(), ClassPortInfo.LAYOUT.inClass(MadClass.SA), 0)
                        .tries(1))
                .ok();
    }

    @Override
    public void set(Set<Integer> traps, boolean subscribe) {
        List<Reply<InformInfo>> replies = new ArrayList<>();
        Address sa = address();
        session.describe(sa, "the subnet administrator");
        try (Batch batch = session.batch()) {
            traps.stream()
                    .sorted()
                    .forEach(trap -> batch.submit(Request.set(sa, informInfo(trap, subscribe), 0), replies::add));
            batch.drain();
        }
        for (Reply<InformInfo> reply : replies) {
            MadException failure = reply.failure();
            if (failure != null) {
                throw failure;
            }
        }
    }

    /** All ones stand for any. */
    private static Data<InformInfo> informInfo(int trap, boolean subscribe) {
        return InformInfo.LAYOUT
                .builder()
                .set(InformInfo.LID_RANGE_BEGIN, InformInfo.LID_RANGE_BEGIN.max())
                .set(InformInfo.IS_GENERIC, 1)
                .set(InformInfo.SUBSCRIBE, subscribe ? 1 : 0)
                .set(InformInfo.TYPE, InformInfo.TYPE.max())
                .set(InformInfo.TRAP_NUMBER, trap)
                .set(InformInfo.QPN, 1)
                .set(InformInfo.RESPONSE_TIME, RESPONSE_TIME)
                .set(InformInfo.PRODUCER_TYPE, InformInfo.PRODUCER_TYPE.max())
                .build();
    }
}
