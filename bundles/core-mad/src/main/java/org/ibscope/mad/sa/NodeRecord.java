package org.ibscope.mad.sa;

import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.Part;
import org.ibscope.mad.smp.NodeDescription;
import org.ibscope.mad.smp.NodeInfo;

/** A port that has a LID, with its node. */
public final class NodeRecord {
    public static final Layout<NodeRecord> LAYOUT = Layout.sa("NodeRecord", 0x11, 108);
    public static final Field<NodeRecord> LID = LAYOUT.field("LID", 0, 16).mask(0);
    public static final Part<NodeRecord, NodeInfo> INFO =
            LAYOUT.embed(NodeInfo.LAYOUT, 32, 320, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13);
    public static final Part<NodeRecord, NodeDescription> DESCRIPTION =
            LAYOUT.embed(NodeDescription.LAYOUT, 352, 512, 14);

    private NodeRecord() {}
}
