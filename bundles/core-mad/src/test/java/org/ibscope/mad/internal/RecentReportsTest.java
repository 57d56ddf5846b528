package org.ibscope.mad.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.sa.Notice;
import org.ibscope.mad.transport.MadHeader;
import org.junit.jupiter.api.Test;

class RecentReportsTest {
    private final RecentReports recent = new RecentReports();

    private static byte[] report(int tid) {
        byte[] mad = new byte[MadHeader.SIZE];
        MadHeader.ATTRIBUTE.write(mad, 2);
        MadHeader.TID.write(mad, tid);
        mad[56 + 5] = (byte) 128;
        mad[56 + 11] = 7;
        return mad;
    }

    @Test
    void aRepeatIsDroppedButNotTheSameTrapAnewNorATidOfLongAgo() {
        Data<Notice> notice = recent.notice(report(1), 0).orElseThrow();
        assertThat(notice.get(Notice.TRAP_NUMBER)).isEqualTo(128);
        assertThat(notice.get(Notice.SWITCH_LID)).isEqualTo(7);
        assertThat(recent.notice(report(1), 600_000_000)).isEmpty();
        assertThat(recent.notice(report(2), 600_000_000)).isPresent();
        assertThat(recent.notice(report(1), 10_000_000_000L)).isPresent();
    }

    @Test
    void onlyAWholeNoticeIsTakenWhateverItsBytes() {
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            byte[] mad = new byte[56 + random.nextInt(201)];
            random.nextBytes(mad);
            int attribute = 2 + random.nextInt(2);
            MadHeader.ATTRIBUTE.write(mad, attribute);
            assertThat(recent.notice(mad, i).isPresent()).isEqualTo(attribute == 2 && mad.length >= 136);
        }
    }
}
