package org.ibscope.util;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnitsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            wire   | 956308397171723 | bytes     | 956 TB
            heat   | 45.46           | celsius   | 45.5 °C
            light  | -0.0004         | dbm       | 0 dBm
            light  | -9.53           | dbm       | -9.5 dBm
            supply | 3.2871          | volts     | 3.29 V
            ber    | 4e-11           | ''        | 4e-11
            ber    | 2.54e-7         | ''        | 2.5e-7
            fan    | 12480.2         | rpm       | 12,480 rpm
            own    | 7               | dog_years | 7 dog years
            errors | 1.8e19          | ''        | 1.8e19
            fan_ok | 0               | ''        | no
            fan_ok | 1               | ''        | yes
            lost   | NaN             | ''        | unknown
            """)
    void aValueReadsAsPeopleWriteIt(String id, double value, String unit, String text) {
        assertThat(Units.text(id, value, unit)).isEqualTo(text);
    }
}
