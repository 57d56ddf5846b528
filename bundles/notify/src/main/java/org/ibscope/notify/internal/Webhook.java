package org.ibscope.notify.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ibscope.fabric.check.Severity;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.ibscope.util.UserFiles;

/**
 * One line of --notify-file: a URL, and what it wants to be told. The URL is a secret, so no message quotes any part of a line.
 *
 * @param name what messages call it, such as "URL 2 in hooks"
 * @param only the checks that it is limited to; empty for all
 */
record Webhook(String name, URI url, Severity least, Set<String> only, Set<String> skip) {
    /** Stands for a check's id in {@code only} and {@code skip}: all that is no finding. */
    static final String ACTIONS = "actions";

    private static final int MOST = 20;

    /** {@code checks} are the ids that a line may name. */
    static List<Webhook> read(String file, Function<String, Path> locate, Set<String> checks) {
        if (file.contains("://")) {
            throw new InputException("give a file that holds the URL. On the command line, every user can see it");
        }
        Path path = locate.apply(file);
        List<Webhook> all = new ArrayList<>();
        UserFiles.eachLine(path, line -> {
            Webhook next = parse("URL " + (all.size() + 1) + " in " + Text.printable(file), line, checks);
            if (all.stream().anyMatch(other -> other.url.equals(next.url))) {
                throw new InputException("an earlier line has the same URL");
            }
            if (all.size() == MOST) {
                throw new InputException("a file may hold " + MOST + " URLs at most");
            }
            all.add(next);
        });
        if (all.isEmpty()) {
            throw new InputException(path + " holds no URL. Put one on each line");
        }
        return List.copyOf(all);
    }

    private static Webhook parse(String name, String line, Set<String> checks) {
        List<String> words = List.of(line.replaceAll("\\s+#.*", "").split("\\s+", 2));
        URI url = url(words.get(0));
        Severity least = Severity.INFO;
        Set<String> only = new HashSet<>(), skip = new HashSet<>();
        String choices = words.size() == 1 ? "" : words.get(1).toLowerCase(Locale.ROOT);
        for (String choice : Pattern.compile("\\s+")
                .splitAsStream(choices.replaceAll(" *([=,]) *", "$1"))
                .filter(word -> !word.isEmpty())
                .toList()) {
            String value = choice.substring(choice.indexOf('=') + 1);
            switch (choice.substring(0, choice.indexOf('=') + 1)) {
                case "severity=" -> least = severity(value);
                case "only=" -> only.addAll(ids("only", value, checks));
                case "skip=" -> skip.addAll(ids("skip", value, checks));
                default -> throw new InputException("only severity=, only= and skip= may follow the URL");
            }
        }
        return new Webhook(name, url, least, Set.copyOf(only), Set.copyOf(skip));
    }

    private static URI url(String text) {
        URI url;
        try {
            url = HttpRequest.newBuilder(URI.create(text)).build().uri();
        } catch (IllegalArgumentException quotesTheUrl) {
            throw new InputException("expected a URL that begins with https:// or http://");
        }
        if (url.getRawUserInfo() != null) {
            throw new InputException("a URL with a user or a password before its host is not supported");
        }
        if (url.getPort() > 0xffff) {
            throw new InputException("the URL's port is above 65535");
        }
        return url;
    }

    private static Severity severity(String text) {
        return Stream.of(Severity.values())
                .filter(each -> each.toString().equals(text))
                .findFirst()
                .orElseThrow(() -> new InputException("severity= takes info, warning or error"));
    }

    private static List<String> ids(String choice, String list, Set<String> checks) {
        List<String> ids = List.of(list.split(",", -1));
        for (String id : ids) {
            if (!id.equals(ACTIONS) && !checks.contains(id)) {
                throw new InputException("name " + (ids.indexOf(id) + 1) + " of " + choice + "= is no check; there are "
                        + String.join(", ", new TreeSet<>(checks)) + ", and the word " + ACTIONS);
            }
        }
        return ids;
    }

    boolean wants(String check, Severity severity) {
        return severity.compareTo(least) >= 0 && (only.isEmpty() || only.contains(check)) && !skip.contains(check);
    }

    /** Stays the same when the lines are reordered, and does not give the URL away. */
    String id() {
        try {
            byte[] hash =
                    MessageDigest.getInstance("SHA-256").digest(url.toString().getBytes(UTF_8));
            return HexFormat.of().formatHex(hash, 0, 6);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
