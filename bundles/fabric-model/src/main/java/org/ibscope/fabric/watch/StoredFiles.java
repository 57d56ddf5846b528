package org.ibscope.fabric.watch;

import java.util.Map;
import java.util.Optional;

/** By the name of each file that serve keeps of a subnet, what is wrong with it. A single run has none. */
public record StoredFiles(Map<String, Optional<String>> problems) {}
