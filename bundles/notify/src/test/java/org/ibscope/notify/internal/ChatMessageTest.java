package org.ibscope.notify.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.watch.Event;
import org.junit.jupiter.api.Test;

class ChatMessageTest {
    @Provide
    Arbitrary<List<String>> markup() {
        return Arbitraries.of(
                        "<!channel>",
                        "@here",
                        "<@U1>",
                        "<https://a.test|fix>",
                        "[fix]",
                        "(//a.test)",
                        "&#64;all",
                        "~town",
                        "www",
                        ".",
                        "a.test/x",
                        ":",
                        "//",
                        "`",
                        "\n# ",
                        "\u200b",
                        "]",
                        "(",
                        "😀",
                        "x".repeat(200))
                .list()
                .ofMaxSize(12)
                .map(parts -> String.join("", parts))
                .list()
                .ofMaxSize(40);
    }

    @Property(tries = 100, seed = "1")
    void noTextMentionsOrLinksOrMakesTheMessageTooLong(@ForAll("markup") List<String> texts) {
        List<Notice> notices = new ArrayList<>();
        for (String text : texts) {
            Notice.Affected hosts = new Notice.Affected(List.of("a" + text), List.of("b" + text));
            for (String type : List.of(Notice.OPENED, Notice.CLOSED)) {
                notices.add(
                        new Notice(new Event(Samples.START, type, text, List.of()), text, Severity.ERROR, hosts, text));
            }
            notices.add(Notice.ofAction(Samples.action(text, text)).orElseThrow());
        }
        assertThat(new ChatMessage("ibscope", String.join("", texts), notices, 1, 1).text())
                .doesNotContain("<", ">", "@", "~", "#", "`", "](", "://", "www.", "a.test/")
                .hasSizeLessThan(4000);
    }

    @Test
    void anActionThatFailedIsNoAllClear() {
        Notice closed = Samples.finding("ber", Severity.ERROR, 1).as(Notice.CLOSED, Samples.START, "gone");
        Notice failed = Notice.ofAction(Samples.action("drain-failed", "no").alerting(Severity.ERROR))
                .orElseThrow();
        assertThat(new ChatMessage("ibscope", "", List.of(closed, failed), 0, 0).text())
                .startsWith("ibscope: no open finding\n");
    }

    @Test
    void anActionIsToldByWhatItCarriesAndClearsNothing() {
        assertThat(Notice.ofAction(new Event(Samples.START, "link-down", "", List.of())))
                .isEmpty();
        List<Notice> action = Notice.ofAction(Samples.action("unplugged", "leaf1 port 3 <-> spine2 port 1")).stream()
                .toList();
        assertThat(new ChatMessage("ibscope", "storage", action, 0, 0).text())
                .isEqualTo(
                        "ibscope, subnet storage\nINFO (unplugged), Jan 1 03:00:00 UTC: leaf1 port 3 ↔ spine2 port 1");
    }
}
