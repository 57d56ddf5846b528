package org.ibscope.util;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeapAdviceTest {

    @ParameterizedTest
    @CsvSource({"145, 1g", "989, 2g", "1500, 3g", "1979, 4g", "2048, 4g", "16384, 32g"})
    void itNamesMoreThanThereIs(long mebibytes, String advised) {
        assertThat(HeapAdvice.text(mebibytes << 20)).endsWith("-Xmx" + advised + ".");
    }
}
