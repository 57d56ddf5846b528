package org.ibscope.monitor.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class LargeAnswersTest {
    @Test
    void clientsThatHaveStoppedReadingMakeWayForOneThatWaits() throws Exception {
        LargeAnswers answers = new LargeAnswers();
        CountDownLatch stalled = new CountDownLatch(2);
        OutputStream unread = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                write(new byte[1], 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                stalled.countDown();
                try {
                    new CountDownLatch(1).await();
                } catch (InterruptedException e) {
                    throw new InterruptedIOException();
                }
            }
        };
        for (int i = 0; i < 2; i++) {
            Thread client = new Thread(new FutureTask<>(() -> {
                answers.write(1_000_000, unread, out -> out.write(new byte[9]));
                return true;
            }));
            client.setDaemon(true);
            client.start();
        }
        stalled.await();
        ByteArrayOutputStream good = new ByteArrayOutputStream();
        answers.write(1_000_000, good, out -> out.write(new byte[9]));
        assertThat(good.size()).isEqualTo(9);
    }
}
