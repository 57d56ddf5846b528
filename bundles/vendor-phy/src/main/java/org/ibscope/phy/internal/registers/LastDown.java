package org.ibscope.phy.internal.registers;

import java.util.Optional;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;

/** PDDR's page 6: why a link last went down. */
public record LastDown(Data<LastDown> data) {
    public static final Register<LastDown> REGISTER =
            new Register<>("PDDR.6", 0x5031, 24, LastDown::new).forPort().with("page_select", 56, 8, 6);
    public static final Field<LastDown> HERE = REGISTER.field("local_reason_opcode", 120, 8);
    public static final Field<LastDown> THERE = REGISTER.field("remote_reason_opcode", 152, 8);

    private static final int NO_CAUSE = 1;

    /** Empty if it has never gone down. */
    public Optional<String> reason() {
        Optional<String> here = words(data.getInt(HERE));
        Optional<String> there = words(data.getInt(THERE)).map(text -> "at the other end, " + text);
        return data.get(HERE) == NO_CAUSE && data.get(THERE) > NO_CAUSE ? there : here.or(() -> there);
    }

    private static Optional<String> words(int code) {
        return code == 0
                ? Optional.empty()
                : Optional.of(switch (code) {
                            case NO_CAUSE -> "the firmware does not know why";
                            case 2, 9, 13, 28, 29, 30, 47 -> "there were too many bit errors";
                            case 3, 4, 5, 6, 8 -> "the receiver lost the signal";
                            case 7, 14 -> "a buffer overflowed";
                            case 10, 39 -> "retransmission failed";
                            case 11 -> "heartbeats were missed";
                            case 12, 31 -> "flow control stalled";
                            case 15, 17, 19, 22, 48 -> "a command took it down";
                            case 16, 18 -> "a command took it down while it had many errors";
                            case 20 -> "the other end reported a fault";
                            case 21 -> "the other end began to train again";
                            case 23 -> "the cable was unplugged";
                            case 24 -> "the module could not be read";
                            case 25 -> "the module was too hot";
                            case 26, 27 -> "the module drew too much power";
                            case 32, 33, 34, 36 -> "the other end was switched off";
                            case 35 -> "the other end was too hot";
                            case 37 -> "the other end was reset";
                            case 38 -> "the device was reset";
                            case 40 -> "the hardware forced it down";
                            case 42 -> "it did not wake from power saving";
                            case 43 -> "it had to recover too often";
                            case 44, 61, 62 -> "the port was shut off to contain an error";
                            case 45, 58 -> "it lost too much of its bandwidth";
                            case 46 -> "the external laser had a fault";
                            case 49 -> "its bit error rate failed the test that follows a fast start";
                            case 50 -> "a fault was signalled on the way to this port";
                            case 51 -> "the other end signalled a pause in the link";
                            case 52 -> "it was put in debug mode";
                            case 53 -> "a command made it train again";
                            case 59 -> "the other end was shut off to contain an error";
                            case 60 -> "the module reset itself, or fell to low power";
                            default -> Register.UNKNOWN_REASON;
                        }
                        + " (code " + code + ")");
    }
}
