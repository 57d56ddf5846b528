package org.ibscope.support.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.ibscope.fabric.check.Setting;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServiceOptionsTest {
    private static final List<Setting> DECLARED =
            List.of(Setting.file("plan", ""), Setting.file("routes", "").withOptionalValue());

    @Test
    void theServicesPlanIsNotTheUsersDemand() {
        assertThat(ServiceOptions.marked(List.of("--plan=a", "--plan=b", "--accept=c"), DECLARED))
                .containsExactly("--plan=a", "--plan=b", "--accept=c", "--taken-from-service=plan");
    }

    @Test
    void whatTheUserLeavesOpenComesFromTheService(@TempDir Path folder) throws IOException {
        Path plan = Files.createFile(folder.resolve("a, b.csv")), map = Files.createFile(folder.resolve("map"));
        ServiceOptions service = ServiceOptions.decode(
                folder
                        + ",serve,--routes,--skip,ber,--plan,a%2C+b.csv,--node-n%3Dmap,--threshold,VL15Dropped%3D5,--accept,/dev/fd/63");
        List<String> warnings = new ArrayList<>();

        assertThat(service.lacking(DECLARED, name -> false, warnings::add))
                .containsExactly("--plan=" + plan, "--node-name-map=" + map, "--threshold=VL15Dropped=5");
        assertThat(warnings).singleElement().asString().contains("--accept /dev/fd/63");
        assertThat(service.lacking(DECLARED, Set.of("--plan", "--threshold-file")::contains, warnings::add))
                .containsExactly("--node-name-map=" + map);
    }
}
