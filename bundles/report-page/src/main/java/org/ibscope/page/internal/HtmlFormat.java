package org.ibscope.page.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import org.ibscope.fabric.check.Setting;
import org.ibscope.health.ReportFormat;
import org.ibscope.health.Reports;
import org.ibscope.page.ReportPage;
import org.osgi.service.component.annotations.Component;

/** {@code check --html}. */
@Component
public final class HtmlFormat implements ReportFormat {
    @Override
    public Setting option() {
        return Setting.file("html", "Also write the report as one web page, with a map of the fabric.");
    }

    @Override
    public byte[] render(Reports reports, Path file, String caption) {
        return ReportPage.html(reports, caption).getBytes(UTF_8);
    }
}
