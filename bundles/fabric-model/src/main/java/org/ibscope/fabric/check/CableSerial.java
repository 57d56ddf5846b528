package org.ibscope.fabric.check;

/** The quantity by which outputs follow a cable from port to port. Any vendor's collector may measure it. */
public final class CableSerial {
    public static final Quantity QUANTITY = Quantity.text(
                    "cable_serial", "The serial number of the cable or transceiver in a port.")
            .withChange("cable replaced");

    /** What a return or an order needs besides the serial number. */
    public static final Quantity PART =
            Quantity.text("cable_part", "The vendor and part number of the cable or transceiver in a port.");

    /** The name of the highest {@code LinkSpeed} that a cable or transceiver is made for. */
    public static final Quantity TOP_SPEED =
            Quantity.text("cable_top_speed", "The highest speed that the cable or transceiver in a port is made for.");

    /** The same two of a switch or an adapter, at its port 0. */
    public static final Quantity
            DEVICE_SERIAL = Quantity.text("device_serial", "A switch's or an adapter's serial number."),
            DEVICE_PART = Quantity.text("device_part", "A switch's or an adapter's part number.");

    private CableSerial() {}
}
