package org.ibscope.jobs.internal.explain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.jobs.internal.TestJobs;
import org.ibscope.jobs.internal.explain.JobEvidence.Testimony;
import org.ibscope.jobs.internal.log.JobLog;
import org.ibscope.jobs.log.LogEntry;
import org.ibscope.jobs.log.LogReader;
import org.ibscope.mad.Lid;
import org.ibscope.sim.internal.Wiring;
import org.ibscope.subnet.recording.Recording.LidPeriod;
import org.junit.jupiter.api.Test;

class LogEvidenceTest {
    /** Takes "KIND,HOST,PEER". */
    private static final class PlainReader implements LogReader {
        @Override
        public String name() {
            return "a test";
        }

        @Override
        public List<String> markers() {
            return List.of("1970-01");
        }

        @Override
        public List<LogEntry> read(String line) {
            String[] cells = line.split(",", -1);
            return List.of(new LogEntry(LogEntry.Kind.valueOf(cells[0]), cells[1], "mlx5_0", cells[2], "an error"));
        }
    }

    private final Wiring tree = Wiring.tree();
    private final MadeUpPast past = new MadeUpPast(tree);

    /** Each line is of second 150, and says that the peer did not answer unless it has a kind. */
    private Testimony judge(String... lines) throws IOException {
        StringBuilder text = new StringBuilder();
        for (String line : lines) {
            text.append(line.startsWith("node") ? "NO_ANSWER," : "")
                    .append(line)
                    .append(",1970-01-01T00:02:30Z\n");
        }
        JobLog log = new JobLog(List.of(new PlainReader()), null);
        log.read("out", new ByteArrayInputStream(text.toString().getBytes(UTF_8)));
        return new LogEvidence(log, address -> address, null).judge(TestJobs.of("node[0-15]", past.fabric()), past);
    }

    private List<String> places(String... lines) throws IOException {
        return judge(lines).clues().stream()
                .map(clue -> clue.wording().place().replaceAll(".*<-> (node.*) mlx.*", "$1"))
                .toList();
    }

    @Test
    void theCommonEndIsTheCauseAndFlushesCountForNothing() throws IOException {
        assertThat(places("node1,node5", "node9,node5", "node5,node1", "FLUSH,node2,node1", "FLUSH,node3,node1"))
                .containsExactly("node5");
        assertThat(places("node1,node5", "node9,node5", "node2,node12", "node8,node12"))
                .containsExactlyInAnyOrder("node5", "node12");
        assertThat(places("node0,node5", "node1,node9", "node2,node13")).containsExactly("leaf0");
    }

    @Test
    void onePairIsToldApartOnlyByAnEventOrTheHistory() throws IOException {
        assertThat(judge("node1,node5", "node5,node1").clues())
                .hasSize(2)
                .allMatch(clue -> clue.message().contains("cannot tell between its ends"));
        assertThat(places("node1,node5", "PORT_FAILED,node5,")).containsExactly("node5");
        past.up(tree.id("leaf1", 2), 0, 119);
        assertThat(places("node1,node5")).containsExactly("node5");
        assertThat(judge("node1,node5").clues().get(0).message())
                .contains("went down at ", ", and the job failed 31 s later", "out line 1: NO_ANSWER,node1");
    }

    @Test
    void aLidIsThatOfTheErrorsTime() throws IOException {
        past.lids.add(new LidPeriod(tree.id("node5 mlx5_0", 1), new Lid(8), 1, MadeUpPast.at(0)));
        past.lids.add(new LidPeriod(tree.id("node6 mlx5_0", 1), new Lid(8), 1, MadeUpPast.at(170)));
        assertThat(places("node1,LID 8", "node9,", "PEER,node9,LID 9")).containsExactly("node5");
    }

    @Test
    void whatPointsNowhereIsNoSuspectAndNoPass() throws IOException {
        for (Testimony said : List.of(
                judge("FLUSH,node1,node2"),
                judge("node1,", "node2,"),
                judge("node1,node5", "node9,node13"),
                judge("node1,node5", "node5,node9", "node9,node13", "node13,node1"),
                judge("node77,node78"))) {
            assertThat(said.clues()).isEmpty();
            assertThat(said.isUnproven()).isTrue();
            assertThat(said.remarks()).hasSize(1);
        }
    }

    @Test
    void errorsOfHostsAndOfEthernetAreNotTheFabrics() throws IOException {
        for (Testimony said :
                List.of(judge("HOST_ERROR,node1,node2"), judge("ONLY_ROCE,node1,", "node1,node2"), judge())) {
            assertThat(said.clues()).isEmpty();
            assertThat(said.isUnproven()).isFalse();
            assertThat(said.remarks()).hasSize(1);
        }
    }

    @Test
    void aLeafThatLostAllItsLinksIsTheCauseThoughOneHostLoggedIt() throws IOException {
        List<PortId> ports = past.fabric().port(tree.id("leaf1", 1)).node().ports().stream()
                .filter(port -> port.peer() != null)
                .map(Port::id)
                .toList();
        ports.stream().skip(1).forEach(port -> past.up(port, 0, 119));
        assertThat(places("PORT_FAILED,node5,", "node1,node5")).containsExactly("node5");

        past.up(ports.get(0), 0, 119);
        assertThat(places("PORT_FAILED,node5,", "node1,node5")).containsExactly("leaf1");
        assertThat(places("PORT_FAILED,node5,")).containsExactly("leaf1");
    }

    @Test
    void severalLinksThatFallOnOneLeafAreThatLeaf() throws IOException {
        assertThat(places("PORT_FAILED,node4,", "PORT_FAILED,node5,", "PORT_FAILED,node7,", "node1,node6"))
                .containsExactly("leaf1");
        for (int port = 1; port <= 3; port++) {
            past.up(tree.id("leaf1", port), 0, 119);
        }
        assertThat(places("node0,node4", "node9,node5", "node13,node6")).containsExactly("leaf1");
    }
}
