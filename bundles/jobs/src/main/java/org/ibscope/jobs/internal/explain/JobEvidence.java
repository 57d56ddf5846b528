package org.ibscope.jobs.internal.explain;

import java.util.List;
import java.util.Optional;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.jobs.internal.JobPaths;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.Json;
import org.ibscope.util.TimeRange;

/** What a user brings to explain, such as a job's log. It is read before the scan, and asked once for each subnet. */
interface JobEvidence {
    /**
     * What it says about one subnet.
     *
     * @param name the option's, such as "log"; also its key in the JSON
     * @param clues ranked together with the fabric's own
     * @param remarks whole sentences, printed below the suspects
     * @param details for the JSON, which gets the remarks too
     * @param isUnproven whether "no suspect" would say too much
     */
    record Testimony(String name, List<Clue> clues, List<String> remarks, Json details, boolean isUnproven) {
        Json json() {
            return details.put("remarks", remarks).put("unproven", isUnproven);
        }
    }

    /** Without what belongs to another subnet of the same run. */
    default JobEvidence within(Snapshot subnet) {
        return this;
    }

    /** The names of the hosts of this subnet that it is about. Asked only without --nodes and --job. The planes are merged. */
    List<String> hosts(Fabric fabric);

    /** The time to look at, unless the user gives one. Where the history lacks it, explain looks at the fabric now. */
    default Optional<TimeRange> time() {
        return Optional.empty();
    }

    /** The recording is a {@link ReportAsRecording} unless it is from the history. */
    Testimony judge(JobPaths job, Recording recording);

    /** What is left to say if no subnet has any of its hosts. Its clues are not used. */
    Testimony withoutHosts();
}
