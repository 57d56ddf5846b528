package org.ibscope.command;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.ibscope.mad.Address;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NameMatcher;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.sa.NodeRecord;
import org.ibscope.mad.smp.NodeDescription;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/** The one port with a LID that a name on the command line stands for. The subnet administrator tells which. */
record NamedNode(Lid lid, Guid guid, String description, int port) {
    private static final int MOST_NAMED = 20;

    /**
     * Looks a name up.
     *
     * @param port picks among an adapter's ports; it may be any text
     */
    static NamedNode find(MadService mad, MadSession session, String name, String port, NodeNames map) {
        NameMatcher matcher = mad.nameMatcher();
        List<Data<NodeRecord>> records;
        try {
            records = mad.resolver().table(session, NodeRecord.LAYOUT.builder());
        } catch (IbException e) {
            throw new IbException(
                    "Cannot look up the name " + Text.quote(name) + ", so give a LID: " + e.getMessage(), e);
        }
        Map<Lid, NamedNode> byLid = new LinkedHashMap<>();
        matcher.find(name, records, map).stream().map(NamedNode::of).forEach(each -> byLid.putIfAbsent(each.lid, each));
        List<NamedNode> found = List.copyOf(byLid.values());
        boolean isOneNode = found.stream().map(NamedNode::guid).distinct().count() == 1;
        return found.stream()
                .filter(each -> found.size() == 1 || (isOneNode && port.equals(Integer.toString(each.port))))
                .findFirst()
                .orElseThrow(() -> new InputException(Text.quote(name) + " could mean " + found.size()
                        + (isOneNode ? " ports" : " nodes") + "; name one of them, or give its LID: "
                        + found.stream()
                                .limit(MOST_NAMED)
                                .map(each -> each.description + (isOneNode ? " port " + each.port : "") + " (LID "
                                        + each.lid + ")")
                                .collect(Collectors.joining(", "))
                        + (found.size() > MOST_NAMED ? ", ..." : "")));
    }

    private static NamedNode of(Data<NodeRecord> record) {
        Data<NodeInfo> info = record.get(NodeRecord.INFO);
        return new NamedNode(
                new Lid(record.getInt(NodeRecord.LID)),
                new Guid(info.get(NodeInfo.GUID)),
                record.get(NodeRecord.DESCRIPTION).text(NodeDescription.TEXT),
                info.getInt(NodeInfo.LOCAL_PORT));
    }

    /** The subnet manager's tables may be out of date, and a write must not go to another device. */
    void confirm(MadSession session) {
        Guid answered =
                new Guid(session.get(Address.of(lid), NodeInfo.LAYOUT, 0).get(NodeInfo.GUID));
        if (!answered.equals(guid)) {
            throw new IbException("The subnet manager has " + description + " (" + guid + ") at LID " + lid + ", but "
                    + answered + " answers there. Nothing was written. Try again after its next sweep");
        }
    }
}
