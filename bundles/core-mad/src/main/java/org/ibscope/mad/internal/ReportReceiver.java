package org.ibscope.mad.internal;

import java.util.Optional;
import org.ibscope.mad.NoticeReceiver;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.sa.Notice;
import org.ibscope.mad.transport.Channel;

/** Makes notices of the SA's Reports. */
final class ReportReceiver implements NoticeReceiver {
    private final Engine engine;
    private final SessionState caller;
    private final Server server;
    private final RecentReports recent = new RecentReports();

    ReportReceiver(Engine engine, SessionState caller) {
        this.engine = engine;
        this.caller = caller;
        server = engine.listen(caller, MadClass.SA, Channel::listenForReports);
    }

    @Override
    public Optional<Data<Notice>> next() {
        caller.requireTime();
        engine.requireOpen(caller);
        return Optional.ofNullable(server.nextReport()).flatMap(mad -> recent.notice(mad, System.nanoTime()));
    }

    @Override
    public void close() {
        engine.release(server);
    }
}
