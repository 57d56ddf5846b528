package org.ibscope.support.internal;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ibscope.fabric.check.Setting;
import org.ibscope.health.CheckOptions;

/**
 * The arguments of the running service. check takes its plan, thresholds and the like from it. A recording is made in a process of its
 * own, which must read those files itself.
 *
 * @param folder the service's working folder
 */
record ServiceOptions(Path folder, List<String> words) {
    private static final String THRESHOLD = "--threshold", THRESHOLD_FILE = "--threshold-file";

    /** From the launcher: the folder and the words, URL-encoded, with commas between. */
    static ServiceOptions decode(String text) {
        List<String> all = Arrays.stream(text.split(",", -1))
                .map(each -> URLDecoder.decode(each, StandardCharsets.UTF_8))
                .toList();
        return new ServiceOptions(Path.of(all.get(0)), all.subList(1, all.size()));
    }

    /** Those that check would inherit and that the user has not given, each as one word. */
    List<String> lacking(List<Setting> declared, Predicate<String> isGiven, Consumer<String> warn) {
        Map<String, Boolean> isFile = new HashMap<>(
                Map.of(THRESHOLD, false, THRESHOLD_FILE, true, "--accept", true, "--node-name-map", true));
        declared.stream()
                .filter(option -> !option.label().isEmpty() && !option.hasOptionalValue())
                .forEach(option -> isFile.put("--" + option.name(), option.isFile()));
        List<String> lacking = new ArrayList<>();
        for (int i = 0; i < words.size(); i++) {
            String[] parts = words.get(i).split("=", 2);
            String name = completed(parts[0], isFile).orElse(null);
            if (name == null || (parts.length == 1 && i + 1 == words.size())) {
                continue;
            }
            String value = parts.length == 2 ? parts[1] : words.get(++i);
            if (name.startsWith(THRESHOLD)
                    ? isGiven.test(THRESHOLD) || isGiven.test(THRESHOLD_FILE)
                    : isGiven.test(name)) {
                continue;
            }
            if (!isFile.getOrDefault(name, false) || value.isEmpty()) {
                lacking.add(name + "=" + value);
            } else if (canBeReadAgain(folder.resolve(value))) {
                lacking.add(name + "=" + folder.resolve(value));
            } else {
                warn.accept("the service's " + name + " " + value + " cannot be read again, so it is left out");
            }
        }
        return lacking;
    }

    /** Adds that the checks' own options are the service's, so that a plan that does not fit is ignored, as by check. */
    static Stream<String> marked(List<String> taken, List<Setting> declared) {
        return Stream.concat(
                taken.stream(),
                declared.stream()
                        .map(Setting::name)
                        .filter(name -> taken.stream().anyMatch(word -> word.startsWith("--" + name + "=")))
                        .map(name -> "--" + CheckOptions.INHERITED + "=" + name));
    }

    /** A long option may be cut short. */
    private static Optional<String> completed(String word, Map<String, Boolean> options) {
        return options.containsKey(word)
                ? Optional.of(word)
                : options.keySet().stream()
                        .filter(name -> word.length() > 2 && name.startsWith(word))
                        .findAny();
    }

    /** /dev/stdin and /dev/fd/3 would be this process's own. */
    private static boolean canBeReadAgain(Path file) {
        return (Files.isRegularFile(file) || Files.isDirectory(file))
                && !file.startsWith("/dev/stdin")
                && !file.startsWith("/dev/fd");
    }
}
