package org.ibscope.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Streams;
import org.ibscope.command.internal.CommandRunner;
import org.ibscope.mad.transport.Transport;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;

/** The bundles' components on one class path, wired in microseconds, so that each input gets a fresh ibscope. */
final class Product {
    /** How commands and checks report an exception that nobody meant. */
    private static final Pattern ACCIDENT =
            Pattern.compile("internal error: .*|java\\.[a-z.]+\\.\\w+(Exception|Error).*|out of memory");

    private static final Map<String, List<Descriptor>> PROVIDERS = new HashMap<>();

    private final Map<String, String> properties = new HashMap<>(Map.of(
            "ibscope.transport",
            "sim",
            "ibscope.timeout",
            "1",
            "ibscope.state",
            Samples.FOLDER.resolve("state").toString()));
    private final IdentityHashMap<Descriptor, Object> made = new IdentityHashMap<>();
    private final Map<Descriptor, Object> references = new LinkedHashMap<>();

    /** Sets the framework property {@code ibscope.NAME}. */
    Product with(String name, Object value) {
        properties.put("ibscope." + name, value.toString());
        return this;
    }

    /** Puts a transport in the simulator's place. */
    Product through(Transport transport) {
        providers(Transport.class.getName()).forEach(descriptor -> made.put(descriptor, transport));
        return this;
    }

    <T> T service(Class<T> type) {
        return type.cast(instance(providers(type.getName()).get(0)));
    }

    /** Runs a command line in the folder of {@link Samples}, and returns its output. It may fail, but not by accident. */
    String run(String line) {
        List<String> words = List.of(line.split(" "));
        Descriptor command = Descriptor.ALL.stream()
                .filter(each -> each.command().equals(words.get(0)))
                .findAny()
                .orElseThrow();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        CommandRunner.run(
                command.command(),
                (IbCommand) create(command),
                words.subList(1, words.size()),
                new Streams(InputStream.nullInputStream(), out, err, Samples.FOLDER, false, false),
                properties::get);
        String output = out.toString(UTF_8);
        String both = output + err.toString(UTF_8);
        Matcher accident = ACCIDENT.matcher(both);
        if (accident.find()) {
            throw finding(line, accident.group());
        }
        if (both.indexOf('\033') >= 0) {
            throw finding(line, "an escape from the input reaches the terminal");
        }
        if (both.contains(" --help)")) {
            throw finding(line, "the fuzz target's command line is wrong");
        }
        return output;
    }

    private static AssertionError finding(String line, String what) {
        AssertionError finding = new AssertionError(line + ": " + what);
        // Jazzer tells findings apart by their stacks, which would all be the same.
        finding.setStackTrace(
                new StackTraceElement[] {new StackTraceElement("ibscope", what.replaceAll("\\d+", ""), null, 0)});
        return finding;
    }

    private static List<Descriptor> providers(String service) {
        return PROVIDERS.computeIfAbsent(
                service,
                unused -> Descriptor.ALL.stream()
                        .filter(each -> each.provides().contains(service))
                        .toList());
    }

    private Object instance(Descriptor descriptor) {
        return made.containsKey(descriptor) ? made.get(descriptor) : create(descriptor);
    }

    private Object argument(Parameter parameter) {
        Class<?> type = parameter.getType();
        if (type == List.class && parameter.getParameterizedType() instanceof ParameterizedType list) {
            return providers(list.getActualTypeArguments()[0].getTypeName()).stream()
                    .map(this::instance)
                    .toList();
        }
        // An optional reference may have no provider here.
        return type == BundleContext.class
                ? context()
                : providers(type.getName()).isEmpty() ? null : service(type);
    }

    private Object create(Descriptor descriptor) {
        Constructor<?> constructor = Arrays.stream(descriptor.type().getConstructors())
                .max(Comparator.comparing(each -> Arrays.stream(each.getParameterTypes())
                                .allMatch(type -> type == BundleContext.class
                                        || !providers(type.getName()).isEmpty())
                        ? each.getParameterCount()
                        : -1))
                .orElseThrow();
        try {
            Object component = constructor.newInstance(Arrays.stream(constructor.getParameters())
                    .map(this::argument)
                    .toArray());
            made.put(descriptor, component);
            for (Descriptor.Need need : descriptor.needs()) {
                bind(
                        component,
                        need,
                        providers(need.service()).stream().map(this::instance).toList());
            }
            return component;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void bind(Object component, Descriptor.Need need, List<Object> services)
            throws ReflectiveOperationException {
        if (!need.method().isEmpty()) {
            Method method = component.getClass().getDeclaredMethod(need.method(), Class.forName(need.service()));
            method.setAccessible(true);
            for (Object service : services) {
                method.invoke(component, service);
            }
        } else if (!need.field().isEmpty()) {
            Field field = component.getClass().getDeclaredField(need.field());
            field.setAccessible(true);
            field.set(component, field.getType() == List.class ? services : services.get(0));
        }
    }

    /** It has the properties, and the components' services. */
    private Object context() {
        return proxy(BundleContext.class, (proxy, method, arguments) -> switch (method.getName()) {
            case "getProperty" -> properties.get((String) arguments[0]);
            case "getServiceReferences" ->
                arguments[0] instanceof Class<?> type
                        ? providers(type.getName()).stream()
                                .map(each -> references.computeIfAbsent(each, Product::reference))
                                .toList()
                        : null;
            case "getService" ->
                references.entrySet().stream()
                        .filter(each -> each.getValue().equals(arguments[0]))
                        .map(each -> instance(each.getKey()))
                        .findAny()
                        .orElseThrow();
            default -> null;
        });
    }

    private static Object reference(Descriptor descriptor) {
        return proxy(ServiceReference.class, (proxy, method, arguments) -> switch (method.getName()) {
            case "equals" -> proxy == arguments[0];
            case "hashCode" -> System.identityHashCode(proxy);
            case "compareTo" -> 0;
            default -> null;
        });
    }

    private static Object proxy(Class<?> type, InvocationHandler handler) {
        return Proxy.newProxyInstance(Product.class.getClassLoader(), new Class<?>[] {type}, handler);
    }
}
