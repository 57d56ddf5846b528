package org.ibscope.monitor.internal.watch;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.PlannedPort;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Wording;
import org.ibscope.mad.Guid;
import org.ibscope.util.JsonInput;
import org.junit.jupiter.api.Test;

class WatchFormatTest {
    @Test
    void aFindingComesBackWithAllItsParts() {
        PortId port = new PortId(new Guid(1), 2);
        Finding finding = new Finding(Severity.ERROR, new Wording("a: 1 <-> b", "moved"), "Move it.", List.of(port))
                .withEvidence("parts", "Part X")
                .perhapsIntended(true)
                .withActions(List.of(
                        new Finding.Action(null, "Replace {}."),
                        Finding.Action.move(port, new PlannedPort("leaf", new Guid(3), 4, "2/1", "R1", "C7")),
                        Finding.Action.powerOn(new PlannedPort("spine", null, 0, "", "", ""), "Switch it on.")));
        String saved =
                WatchFormat.json(new TrackedFinding("cabling", finding, 1)).line();
        assertThat(WatchFormat.finding(JsonInput.parse(Path.of("watch.json"), saved)).finding)
                .isEqualTo(finding);
    }

    @Test
    void aMessageThatWasSavedAsOneTextStaysWhole() {
        String saved = """
    {"check":"uplinks","firstSeen":"2026-01-01T00:00:00Z","opened":"2026-01-01T00:00:00Z","severity":"warning",
     "message":"leaf: 1 is missing. Part X","advice":"Plug in.","subject":"","explains":[],"ports":[]}""";
        assertThat(WatchFormat.finding(JsonInput.parse(Path.of("watch.json"), saved))
                        .finding
                        .message())
                .isEqualTo("leaf: 1 is missing. Part X");
    }
}
