package org.ibscope.mad.smp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.ibscope.mad.layout.BytesField;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;

/** The name that a node gives itself. It may fill all 64 bytes, and it need not be unique. */
public final class NodeDescription {
    public static final Layout<NodeDescription> LAYOUT = Layout.smp("NodeDescription", 0x10);
    public static final BytesField<NodeDescription> TEXT = LAYOUT.text("NodeDesc", 0, 512);

    private NodeDescription() {}

    /** Encodes a description, cut to 64 bytes. */
    public static Data<NodeDescription> of(String text) {
        return LAYOUT.decode(Arrays.copyOf(text.getBytes(UTF_8), LAYOUT.size()), 0);
    }
}
