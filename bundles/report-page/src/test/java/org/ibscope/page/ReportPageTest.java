package org.ibscope.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.Outcome;
import org.ibscope.health.Report;
import org.ibscope.health.Reports;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.junit.jupiter.api.Test;

class ReportPageTest {
    private static String page(String text) {
        FabricBuilder fabric = new FabricBuilder();
        fabric.node(new Guid(1), NodeType.SWITCH, 2).description(text);
        Finding finding = new Finding(Severity.ERROR, text, text, List.of(new PortId(new Guid(1), 0)));
        return ReportPage.html(
                Reports.of(new Report(
                        Snapshot.of(fabric.build()), List.of(Outcome.of("id", Coverage.NONE, List.of(finding))))),
                text);
    }

    private static String data(String page) {
        int start = page.indexOf("application/json\">");
        return page.substring(start, page.indexOf("</script>", start));
    }

    @Test
    void textFromTheFabricReachesOnlyTheDataAndHoldsNoMarkup() {
        String plain = page("plain");
        for (String text :
                List.of("</script>", "</SCRIPT ", "<!--<script>", "<img src=x onerror=alert(1)>", "%s $1 &lt; é")) {
            String page = page(text);
            assertThat(page.replace(data(page), "")).isEqualTo(plain.replace(data(plain), ""));
            assertThat(data(page)).contains(text.replace("<", "\\u003c")).doesNotContain("<");
        }
    }

    @Test
    void aBackslashOrQuoteCannotUndoAnEscape() {
        assertThat(data(page("\\<\"")))
                .contains("\"caption\":\"\\\\\\u003c\\\"\"")
                .doesNotContain("<");
    }

    @Test
    void theScriptsCannotEndTheirElementAndCarryTheLicence() {
        assertThat(ReportPage.library() + ReportPage.script()).doesNotContainIgnoringCase("</script", "<!--");
        assertThat(ReportPage.library()).contains("Permission to use, copy, modify");
    }
}
