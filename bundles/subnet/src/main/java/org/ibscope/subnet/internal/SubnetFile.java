package org.ibscope.subnet.internal;

import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Collectors;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.store.StoredFile;
import org.ibscope.subnet.Subnet;
import org.ibscope.util.Json;

/** subnet.json. A member is "GUID/PORT", since a large subnet has tens of thousands. */
final class SubnetFile {
    private SubnetFile() {}

    private static StoredFile in(Path folder) {
        return new StoredFile(folder.resolve("subnet.json"), 1);
    }

    static Optional<Subnet> read(Path folder) {
        return in(folder)
                .read()
                .map(saved -> new Subnet(
                        saved.get("name").text(SubnetStore::validName),
                        folder,
                        saved.get("localPorts")
                                .items()
                                .map(via -> new Subnet.Via(
                                        via.get("device").text(),
                                        via.get("port").number(255)))
                                .toList(),
                        saved.get("members")
                                .items()
                                .map(member -> member.text(SubnetFile::member))
                                .collect(Collectors.toSet())));
    }

    private static PortId member(String text) {
        int slash = text.indexOf('/');
        return new PortId(
                Guid.parse(text.substring(0, Math.max(0, slash))), Integer.parseInt(text.substring(slash + 1)));
    }

    static void write(Subnet subnet) {
        in(subnet.folder())
                .write(json -> json.put("name", subnet.name())
                        .put("localPorts", subnet.localPorts().stream().map(SubnetFile::json))
                        .put(
                                "members",
                                subnet.members().stream().sorted().map(each -> each.node() + "/" + each.port())));
    }

    static Json json(Subnet.Via via) {
        return Json.object().put("device", via.device()).put("port", via.port());
    }
}
