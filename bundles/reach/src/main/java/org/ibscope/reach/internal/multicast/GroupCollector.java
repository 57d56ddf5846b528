package org.ibscope.reach.internal.multicast;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.Partitions;
import org.ibscope.mad.Gid;
import org.ibscope.mad.Guid;
import org.ibscope.mad.MadException;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.sa.McMemberRecord;
import org.ibscope.sa.SubnetAdmin;
import org.ibscope.util.IbException;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Asks the subnet administrator for its multicast groups. */
@Component
public final class GroupCollector implements Collector {
    /** The bits of JoinState for a full member and a non-member. The others only send. */
    private static final int RECEIVES = 0x3;

    /** In timeouts. A hardened subnet manager drops the question, and each check would wait for it. */
    private static final int PATIENCE = 5;

    private final SubnetAdmin admin;

    @Activate
    public GroupCollector(@Reference SubnetAdmin admin) {
        this.admin = admin;
    }

    @Override
    public String name() {
        return Groups.COLLECTOR;
    }

    @Override
    public boolean isIndependent() {
        return true;
    }

    @Override
    public boolean sendsSmps() {
        return false;
    }

    @Override
    public Optional<Duration> interval() {
        return Optional.of(Duration.ofMinutes(1));
    }

    @Override
    public boolean runsInBackground() {
        return true;
    }

    @Override
    public Snapshot collect(Snapshot snapshot, Context context) {
        if (!context.session().localPort().smLid().isUnicast()) {
            return snapshot;
        }
        try {
            return snapshot.with(
                    Groups.class, groups(admin.table(context.session(), McMemberRecord.LAYOUT.builder(), 0, PATIENCE)));
        } catch (IbException e) {
            if (e instanceof MadException stopped) {
                MadException.rethrowIfCancelled(stopped);
            }
            // No gap: whether this is a fault of its own depends on whether a subnet manager runs at all.
            return snapshot.with(Groups.class, new Groups(List.of(), String.valueOf(e.getMessage())));
        }
    }

    private static Groups groups(List<Data<McMemberRecord>> records) {
        Map<Gid, List<Data<McMemberRecord>>> byGroup = records.stream()
                .collect(Collectors.groupingBy(
                        record -> Gid.of(record.get(McMemberRecord.MGID)), LinkedHashMap::new, Collectors.toList()));
        List<Group> groups = new ArrayList<>();
        byGroup.forEach((mgid, members) -> groups.add(new Group(
                mgid,
                members.get(0).getInt(McMemberRecord.MLID),
                members.get(0).getInt(McMemberRecord.P_KEY) & Partitions.DEFAULT,
                members.get(0).getInt(McMemberRecord.MTU),
                members.get(0).getInt(McMemberRecord.RATE),
                members.stream()
                        .filter(member -> (member.get(McMemberRecord.JOIN_STATE) & RECEIVES) != 0)
                        .map(member ->
                                Gid.of(member.get(McMemberRecord.PORT_GID)).guid())
                        .filter(guid -> guid.value() != 0)
                        .toList())));
        return new Groups(groups, "");
    }

    @Override
    public Optional<Json> save(Snapshot snapshot) {
        return snapshot.get(Groups.class)
                .map(groups -> Json.object()
                        .put("failure", groups.failure())
                        .put(
                                "groups",
                                groups.all().stream()
                                        .map(group -> Json.object()
                                                .put("mgid", group.mgid().toString())
                                                .put("mlid", group.mlid())
                                                .put("partition", group.partition())
                                                .put("mtuCode", group.mtuCode())
                                                .put("rateCode", group.rateCode())
                                                .put("receivers", group.receivers()))));
    }

    @Override
    public Snapshot restore(Snapshot snapshot, JsonInput saved) {
        List<Group> groups = saved.get("groups")
                .items()
                .map(group -> new Group(
                        group.get("mgid").text(Gid::parse),
                        group.get("mlid").number(0xffff),
                        group.get("partition").number(Partitions.DEFAULT),
                        group.get("mtuCode").number(0x3f),
                        group.get("rateCode").number(0x3f),
                        group.get("receivers")
                                .items()
                                .map(guid -> guid.text(Guid::parse))
                                .toList()))
                .toList();
        return snapshot.with(
                Groups.class, new Groups(groups, saved.get("failure").text()));
    }
}
