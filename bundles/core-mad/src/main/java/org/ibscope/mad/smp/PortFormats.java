package org.ibscope.mad.smp;

import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.mad.layout.Format;

/** The words that infiniband-diags uses for PortInfo's values. Scripts match on them, misspellings included. */
final class PortFormats {
    private static final String UNKNOWN = "?(%d)";
    private static final List<String> WIDTH_BITS = List.of("1X", "4X", "8X", "12X", "2X");
    private static final List<String> SPEED_BITS = List.of("2.5 Gbps", "5.0 Gbps", "10.0 Gbps");
    private static final List<String> EXT_SPEED_BITS =
            List.of("14.0625 Gbps", "25.78125 Gbps", "53.125 Gbps", "106.25 Gbps");
    private static final List<String> EXT2_SPEED_BITS = List.of("212.5 Gbps");
    private static final int EXT_SPEEDS_OFF = 30;

    static final Format STATE = Format.names(UNKNOWN, "NoChange", "Down", "Initialize", "Armed", "Active");
    static final Format PHYSICAL_STATE = Format.names(
            UNKNOWN,
            "NoChange",
            "Sleep",
            "Polling",
            "Disabled",
            "PortConfigurationTraining",
            "LinkUp",
            "LinkErrorRecovery",
            "PhyTest");
    static final Format DOWN_DEFAULT = Format.names(UNKNOWN, "NoChange", "Sleep", "Polling");
    static final Format MTU = Format.names(UNKNOWN, "", "256", "512", "1024", "2048", "4096");
    static final Format VL_CAP = Format.names(UNKNOWN, "", "VL0", "VL0-1", "VL0-3", "VL0-7", "VL0-14");
    static final Format OPERATIONAL_VLS = (value, width) -> value == 0 ? "No change" : VL_CAP.text(value, width);

    static final Format WIDTH = one(undefined(0), WIDTH_BITS);
    static final Format SPEED = one("Extended speed", SPEED_BITS);
    static final Format EXT_SPEED = one("No Extended Speed", EXT_SPEED_BITS);
    static final Format EXT2_SPEED = one("No Extended Speed 2", EXT2_SPEED_BITS);

    static final Format WIDTHS = any(undefined(0), WIDTH_BITS);
    static final Format SUPPORTED_WIDTHS = marked(WIDTHS, 32, Set.of(1, 3, 7, 11, 15, 17, 19, 23, 27, 31));
    static final Format SPEEDS = marked(any(undefined(0), SPEED_BITS), 8, Set.of(1, 3, 5, 7));
    static final Format EXT_SPEEDS = any("0", EXT_SPEED_BITS);
    static final Format ENABLED_EXT_SPEEDS =
            (value, width) -> value == EXT_SPEEDS_OFF ? "Extended link speeds disabled" : EXT_SPEEDS.text(value, width);
    static final Format EXT2_SPEEDS = any("0", EXT2_SPEED_BITS);

    static final Format CAPABILITIES = flags("""
            - IsSM IsNoticeSupported IsTrapSupported IsOptionalIPDSupported IsAutomaticMigrationSupported
            IsSLMappingSupported IsMKeyNVRAM IsPKeyNVRAM IsLedInfoSupported IsSMdisabled IsSystemImageGUIDsupported
            IsPkeySwitchExternalPortTrapSupported - IsExtendedSpeedsSupported IsCapabilityMask2Supported
            IsCommunicatonManagementSupported IsSNMPTunnelingSupported IsReinitSupported IsDeviceManagementSupported
            IsVendorClassSupported IsDRNoticeSupported IsCapabilityMaskNoticeSupported IsBootManagementSupported
            IsLinkRoundTripLatencySupported IsClientRegistrationSupported IsOtherLocalChangesNoticeSupported
            IsLinkSpeedWidthPairsTableSupported IsVendorSpecificMadsTableSupported
            IsMcastPkeyTrapSuppressionSupported IsMulticastFDBTopSupported IsHierarchyInfoSupported
            """);
    static final Format CAPABILITIES2 = flags("""
            IsSetNodeDescriptionSupported IsPortInfoExtendedSupported IsVirtualizationSupported
            IsSwitchPortStateTableSupported IsLinkWidth2xSupported IsLinkSpeedHDRSupported
            IsMKeyProtectBitsExtSupported IsEnhancedTrap128Supported IsPartitionTopSupported
            IsEnhancedQoSArbiterSupported IsLinkSpeedNDRSupported
            """);

    private PortFormats() {}

    private static String undefined(long value) {
        return "undefined (" + value + ")";
    }

    /** A value with exactly one bit set. */
    private static Format one(String zero, List<String> bits) {
        return (value, width) -> {
            int bit = Long.numberOfTrailingZeros(value);
            if (Long.bitCount(value) == 1 && bit < bits.size()) {
                return bits.get(bit);
            }
            return value == 0 ? zero : undefined(value);
        };
    }

    /** A set of bits. */
    private static Format any(String zero, List<String> bits) {
        return (value, width) -> {
            StringJoiner names = new StringJoiner(" or ").setEmptyValue(zero);
            named(value, bits).forEach(names::add);
            if (value >> bits.size() != 0) {
                names.add(undefined(value));
            }
            return names.toString();
        };
    }

    /** Marks the sets below {@code limit} that the specification does not list. */
    private static Format marked(Format plain, int limit, Set<Integer> standard) {
        return (value, width) ->
                plain.text(value, width) + (value < limit && !standard.contains((int) value) ? " (IBA extension)" : "");
    }

    /** The mask, then a line for each bit. The names run from bit 0 up, with a dash for a bit that has none. */
    private static Format flags(String names) {
        List<String> bits = List.of(names.replace('\n', ' ').split(" "));
        return (value, width) -> "0x" + Long.toHexString(value)
                + named(value, bits)
                        .filter(name -> !name.equals("-"))
                        .map(name -> "\n\t\t\t\t" + name)
                        .collect(Collectors.joining());
    }

    private static Stream<String> named(long value, List<String> bits) {
        return IntStream.range(0, bits.size())
                .filter(bit -> ((value >> bit) & 1) != 0)
                .mapToObj(bits::get);
    }
}
