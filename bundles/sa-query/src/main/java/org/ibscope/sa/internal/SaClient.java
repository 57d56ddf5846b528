package org.ibscope.sa.internal;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.ibscope.mad.Address;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Reply;
import org.ibscope.mad.Request;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.sa.PKeyRecord;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.sa.SubnetAdmin;
import org.ibscope.util.IbException;
import org.osgi.service.component.annotations.Component;

@Component(service = {SubnetAdmin.class, SaClient.class})
public final class SaClient implements SubnetAdmin {
    private static final Layout<ClassPortInfo> CLASS_PORT_INFO = ClassPortInfo.LAYOUT.inClass(MadClass.SA);

    /** The SA is a program on a host, and works out a whole table before it sends the first byte. */
    private static final int TABLE_PATIENCE = 60;

    @Override
    public Data<ClassPortInfo> classPortInfo(MadSession session) {
        return ask(session, sa -> Request.get(sa, CLASS_PORT_INFO, 0)).data();
    }

    @Override
    public <T> List<Data<T>> table(MadSession session, Data.Builder<T> match, int modifier) {
        return table(session, match, modifier, TABLE_PATIENCE);
    }

    @Override
    public <T> List<Data<T>> table(MadSession session, Data.Builder<T> match, int modifier, int patience) {
        // A quick question first, so that the long wait is spent only on an SA that is there and takes the key.
        classPortInfo(session);
        return ask(
                        session,
                        sa -> Request.table(sa, match, modifier)
                                .patience(patience)
                                .tries(2))
                .records()
                .stream()
                .map(SaClient::mended)
                .toList();
    }

    /** OpenSM sends a P_Key block's number in its host's byte order. No port has 256 blocks, so that can be told. */
    private static <T> Data<T> mended(Data<T> record) {
        if (!record.layout().equals(PKeyRecord.LAYOUT)) {
            return record;
        }
        byte[] bytes = record.bytes();
        long block = PKeyRecord.BLOCK.read(bytes);
        PKeyRecord.BLOCK.write(bytes, (block & 0xff) == 0 ? block >> 8 : block);
        return record.layout().decode(bytes, 0);
    }

    @Override
    public <T> Data<T> record(MadSession session, Data.Builder<T> match) {
        return mended(ask(session, sa -> Request.record(sa, match)).data());
    }

    /** If it is absent, another subnet manager may have taken over: the local port then names the new one. */
    private static <T> Reply<T> ask(MadSession session, Function<Address, Request<T>> request) {
        Address first = locate(session);
        Reply<T> reply = session.call(request.apply(first));
        if (!isAbsent(session, first, reply)) {
            return reply;
        }
        Address second = locate(session);
        if (!second.equals(first)) {
            reply = session.call(request.apply(second));
            if (!isAbsent(session, second, reply)) {
                return reply;
            }
        }
        throw new MadException(
                MadException.Kind.NO_ANSWER,
                0,
                isUnsupported(reply)
                        ? "The subnet administrator should be at " + second
                                + ", but no subnet manager runs there. That host is up: start its subnet manager."
                        : requireNonNull(reply.failure()).getMessage() + " ("
                                + (session.options().smKey() == 0 ? "" : "a wrong SM_Key also gets no answer; ")
                                + "is the subnet manager running?)");
    }

    /**
     * Linux answers a Get that no program takes with "unsupported". So may an SA, but not for its own ClassPortInfo.
     */
    private static boolean isAbsent(MadSession session, Address sa, Reply<?> reply) {
        MadException failure = reply.failure();
        return (failure != null && failure.kind() == MadException.Kind.NO_ANSWER)
                || (isUnsupported(reply) && isUnsupported(session.call(Request.get(sa, CLASS_PORT_INFO, 0))));
    }

    private static boolean isUnsupported(Reply<?> reply) {
        MadException failure = reply.failure();
        return failure != null && failure.status() == MadHeader.BAD_ATTRIBUTE;
    }

    private static Address locate(MadSession session) {
        LocalPort port = session.localPort();
        Lid lid = Objects.requireNonNullElse(session.options().smLid(), port.smLid());
        if (!lid.isUnicast()) {
            throw new IbException(
                    "There is no subnet administrator to ask: " + port.name() + " knows of no subnet manager");
        }
        return Address.of(lid, port.smServiceLevel());
    }
}
