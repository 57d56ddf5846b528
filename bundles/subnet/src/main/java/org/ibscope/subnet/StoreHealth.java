package org.ibscope.subnet;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.osgi.service.component.annotations.Component;

/** How this process last fared with each file of a subnet. The writers tell it, and serve makes findings and metrics of it. */
@Component(service = StoreHealth.class)
public final class StoreHealth {
    private final Map<Path, Optional<String>> problems = new ConcurrentHashMap<>();

    public void worked(Path file) {
        problems.put(file, Optional.empty());
    }

    /** {@code problem} names the file, the cause and what is lost. Returns whether that is news. */
    public boolean failed(Path file, String problem) {
        return !Optional.of(problem).equals(problems.put(file, Optional.of(problem)));
    }

    /** By the names of the files in a subnet's folder, what is wrong with each. */
    public SortedMap<String, Optional<String>> of(Path folder) {
        SortedMap<String, Optional<String>> own = new TreeMap<>();
        problems.forEach((file, problem) -> {
            if (folder.equals(file.getParent())) {
                own.put(String.valueOf(file.getFileName()), problem);
            }
        });
        return own;
    }
}
