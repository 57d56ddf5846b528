package org.ibscope.kubernetes.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.ibscope.util.Text;
import org.ibscope.util.UserFiles;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;

/** kubectl's files, in which the first to define a name wins. No message repeats a value that may be a secret. */
final class Kubeconfig {
    /** A part of a file. Its relative paths begin at that file's folder. */
    private record Section(Path file, JsonInput members) {
        String text(String name) {
            return Kubeconfig.text(members, name);
        }

        Path path(String name) {
            return file.toAbsolutePath().resolveSibling(text(name));
        }

        /** The contents of the file that a member names. */
        String contents(String name) {
            return text(name).isEmpty() ? "" : members.get(name).here(() -> read(path(name)));
        }

        /** What is given in base 64 as NAME-data, or as the file NAME. */
        String pem(String name) {
            try {
                return text(name + "-data").isEmpty()
                        ? contents(name)
                        : new String(
                                Base64.getDecoder().decode(text(name + "-data").replaceAll("\\s", "")), UTF_8);
            } catch (IllegalArgumentException e) {
                throw members.get(name + "-data").problem("expected base 64");
            }
        }

        URI url(String name, String scheme) {
            try {
                URI url = new URI(text(name).contains("://") ? text(name) : scheme + "://" + text(name));
                if (scheme.equalsIgnoreCase(url.getScheme()) && url.getHost() != null && url.getUserInfo() == null) {
                    return url;
                }
            } catch (URISyntaxException e) {
                // Its message would show a password in the URL.
            }
            throw members.get(name).problem("expected " + scheme + "://HOST:PORT");
        }
    }

    private final List<Section> files;

    Kubeconfig(List<Path> paths) {
        files = paths.stream().map(file -> new Section(file, parse(file))).toList();
    }

    static String read(Path file) {
        return UserFiles.text(UserFiles.read(file)).strip();
    }

    /** Empty if the member is absent. */
    static String text(JsonInput object, String name) {
        return object.get(name).optional().map(JsonInput::text).orElse("");
    }

    /** None if the member is absent. */
    static Stream<JsonInput> items(JsonInput object, String name) {
        return object.get(name).optional().stream().flatMap(JsonInput::items);
    }

    private static JsonInput parse(Path file) {
        Object tree;
        try {
            tree = new Yaml(new SafeConstructor(new LoaderOptions())).load(UserFiles.text(UserFiles.read(file)));
        } catch (MarkedYAMLException e) {
            throw InputException.at(file, e.getProblemMark().getLine() + 1, "damaged YAML");
        } catch (YAMLException e) {
            throw new InputException(file + " is not a kubeconfig: it is not YAML, or too large");
        }
        if (tree != null && !(tree instanceof Map)) {
            throw new InputException(file + " is not a kubeconfig");
        }
        return JsonInput.parse(file, json(tree, file, 0) instanceof Json object ? object.line() : "{}");
    }

    private static @Nullable Object json(@Nullable Object value, Path file, int depth) {
        if (depth > 50) {
            throw new InputException(file + " is not a kubeconfig: a part of it contains itself");
        }
        if (value instanceof Map<?, ?> members) {
            Json object = Json.object();
            members.forEach((name, member) -> object.put(String.valueOf(name), json(member, file, depth + 1)));
            return object;
        }
        return value instanceof List<?> items
                ? items.stream().map(item -> json(item, file, depth + 1)).toList()
                : value;
    }

    String currentContext() {
        return files.stream()
                .map(file -> file.text("current-context"))
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElseThrow(() -> new InputException(where() + ": there is no current-context; give --kube-context"));
    }

    Endpoint endpoint(String context) {
        Section cluster = named("cluster", named("context", context).text("cluster"));
        JsonInput insecure = cluster.members.get("insecure-skip-tls-verify");
        if (insecure.optional().map(JsonInput::flag).orElse(false)) {
            throw insecure.problem("ibscope always verifies the server; give certificate-authority instead");
        }
        return new Endpoint(
                cluster.url("server", "https"),
                cluster.pem("certificate-authority"),
                cluster.text("tls-server-name"),
                cluster.text("proxy-url").isEmpty() ? null : cluster.url("proxy-url", "http"));
    }

    Credentials credentials(String context, CredentialPlugin plugin) {
        Section user = named("user", named("context", context).text("user"));
        if (!user.text("as").isEmpty()) {
            throw user.members.get("as").problem("ibscope does not act as another user; give that user's credentials");
        }
        String token = user.text("tokenFile").isEmpty() ? user.text("token").strip() : user.contents("tokenFile");
        Credentials given =
                user.members.here(() -> new Credentials(token, user.pem("client-certificate"), user.pem("client-key")));
        if (!given.isEmpty()) {
            return given;
        }
        return user.members
                .get("exec")
                .optional()
                .map(exec -> plugin.credentials(user.file, exec, endpoint(context)))
                .orElseThrow(() -> user.members.problem("expected token, tokenFile, client-certificate or exec"));
    }

    private Section named(String kind, String name) {
        Optional<Section> found = files.stream()
                .flatMap(file -> items(file.members, kind + "s")
                        .filter(entry -> text(entry, "name").equals(name))
                        .map(entry -> new Section(file.file, entry.get(kind))))
                .findFirst();
        return found.orElseThrow(() -> new InputException(where() + ": there is no " + kind + " " + Text.quote(name)));
    }

    private String where() {
        return Text.all(files.stream().map(Section::file).toList());
    }
}
