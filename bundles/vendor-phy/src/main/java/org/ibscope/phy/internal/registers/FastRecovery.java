package org.ibscope.phy.internal.registers;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.util.Text;

/** MFRI: how often one trigger of a switch's fast recovery has fired at a port. */
public record FastRecovery(Data<FastRecovery> data) {
    public static final Register<FastRecovery> REGISTER = new Register<>("MFRI", 0x906b, 20, FastRecovery::new);

    /** The chip's own number, which this register has in a place of its own. */
    public static final Field<FastRecovery> PORT = REGISTER.field("port", 24, 8);

    public static final Field<FastRecovery> TRIGGER = REGISTER.field("trigger", 32, 8);

    /** A bit for each count that is valid: errors, then warnings. */
    public static final Field<FastRecovery> VALID = REGISTER.field("field_select", 48, 16);

    public static final Field<FastRecovery> ERRORS = REGISTER.field("num_errors", 96, 32);
    public static final Field<FastRecovery> WARNINGS = REGISTER.field("num_warnings", 128, 32);

    private static final Map<Integer, String> TRIGGERS =
            Map.of(2, "credit watchdog", 4, "raw BER", 5, "effective BER", 6, "symbol BER");

    /** One for each trigger. */
    public static List<Data<FastRecovery>> requests(int localPort) {
        return TRIGGERS.keySet().stream()
                .sorted()
                .map(trigger -> REGISTER.request()
                        .set(PORT, localPort)
                        .set(TRIGGER, trigger)
                        .build())
                .toList();
    }

    public String trigger() {
        return TRIGGERS.getOrDefault(data.getInt(TRIGGER), "trigger " + data.get(TRIGGER));
    }

    public Optional<Long> errors() {
        return Optional.of(data.get(ERRORS)).filter(any -> (data.get(VALID) & 1) != 0);
    }

    public Optional<Long> warnings() {
        return Optional.of(data.get(WARNINGS)).filter(any -> (data.get(VALID) & 2) != 0);
    }

    /** "symbol BER: 3 errors, 1 warning". Empty if it has never fired. */
    public Optional<String> events() {
        long errors = errors().orElse(0L), warnings = warnings().orElse(0L);
        return errors + warnings == 0
                ? Optional.empty()
                : Optional.of(trigger() + ": " + Text.count(errors, "error") + ", " + Text.count(warnings, "warning"));
    }
}
