package org.ibscope.command.internal;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.osgi.service.component.runtime.dto.ComponentConfigurationDTO;
import org.osgi.service.component.runtime.dto.ComponentDescriptionDTO;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("bundles")
@Command(
        description = {
            "List the bundles, with what each provides or why it is not running.",
            "Exits 1 if one has a problem. With --socket before the command, it can also change the bundles of a running service:",
            "  install JAR | update BUNDLE [JAR] | update JAR | stop BUNDLE | start BUNDLE | uninstall BUNDLE"
        })
public final class BundlesCommand implements IbCommand {
    private record Row(
            @Nullable Long id,
            String name,
            String version,
            boolean running,
            List<String> commands,
            List<String> services,
            List<String> problems) {}

    private final BundleContext context;
    private final ServiceComponentRuntime components;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    /** The launcher carries these out, so that they work while this bundle is stopped. */
    @Parameters(paramLabel = "CHANGE", description = "One of the above. A BUNDLE is a name or an id from the list.")
    private List<String> change = new ArrayList<>();

    @Activate
    public BundlesCommand(BundleContext context, @Reference ServiceComponentRuntime components) {
        this.context = context;
        this.components = components;
    }

    @Override
    public int run(Invocation call) {

        if (!change.isEmpty()) {
            throw new InputException(
                    change.get(0).matches("install|update|stop|start|uninstall")
                            ? "only a running service can be changed: ibscope --socket PATH bundles " + change.get(0)
                                    + " ...; in the shell, leave out 'bundles'"
                            : "expected install, update, stop, start or uninstall, found " + Text.quote(change.get(0)));
        }
        Map<String, String> failed = launcherProblems();
        List<Row> rows = new ArrayList<>();
        for (Bundle bundle : context.getBundles()) {
            String problem = failed.remove(bundle.getLocation());
            boolean isLibrary = bundle.getBundleId() == 0
                    || (bundle.getLocation().matches("(reference|copy):.*")
                            && !String.valueOf(bundle.getSymbolicName()).startsWith("org.ibscope."));
            if (!isLibrary || problem != null) {
                rows.add(describe(bundle, problem));
            }
        }
        failed.forEach((location, problem) -> rows.add(new Row(
                null, location.replaceFirst(".*/(?=.)", ""), "", false, List.of(), List.of(), List.of(problem))));
        if (json) {
            Json.report()
                    .put(
                            "bundles",
                            rows.stream()
                                    .map(row -> Json.object()
                                            .put("id", row.id)
                                            .put("name", row.name)
                                            .put("version", row.version)
                                            .put("running", row.running)
                                            .put("commands", row.commands)
                                            .put("services", row.services)
                                            .put("problems", row.problems)))
                    .print(call.out());
        } else {
            rows.forEach(row -> print(row, call.out()));
        }
        return rows.stream().allMatch(row -> row.problems.isEmpty()) ? CLEAN : FINDINGS;
    }

    private static void print(Row row, PrintWriter out) {
        out.println(Text.printable("%3s %-20s %-8s %s"
                .formatted(
                        Objects.toString(row.id, "-"),
                        row.name,
                        row.version,
                        row.running ? "running" : "NOT RUNNING")));
        if (!row.commands.isEmpty()) {
            out.println(Text.printable("      commands: " + String.join(" ", row.commands)));
        }
        if (!row.services.isEmpty()) {
            out.println(Text.printable("      services: " + String.join(" ", row.services)));
        }
        row.problems.forEach(problem -> out.println(Text.printable("      problem: " + problem)));
    }

    private Row describe(Bundle bundle, @Nullable String failure) {
        Set<String> names = new TreeSet<>();
        Set<String> services = new TreeSet<>();
        for (ServiceReference<?> service :
                Objects.requireNonNullElse(bundle.getRegisteredServices(), new ServiceReference<?>[0])) {
            if (service.getProperty(CommandName.PROPERTY) instanceof String name) {
                names.add(name);
                continue;
            }
            Arrays.stream((String[]) service.getProperty(Constants.OBJECTCLASS))
                    .filter(type -> !type.matches("(java|org\\.apache)\\..*|.*\\.internal\\..*"))
                    .forEach(type -> services.add(type.replaceFirst(".*\\.", "")));
        }
        boolean running = bundle.getState() == Bundle.ACTIVE;
        return new Row(
                bundle.getBundleId(),
                String.valueOf(bundle.getSymbolicName()).replaceFirst("^org\\.ibscope\\.", ""),
                bundle.getVersion().toString(),
                running,
                List.copyOf(names),
                List.copyOf(services),
                running
                        ? Stream.concat(Stream.ofNullable(failure), componentProblems(bundle).stream())
                                .toList()
                        : List.of(Objects.requireNonNullElse(failure, "it has been stopped, or not started")));
    }

    private List<String> componentProblems(Bundle bundle) {
        List<String> problems = new ArrayList<>();
        for (ComponentDescriptionDTO component : components.getComponentDescriptionDTOs(bundle)) {
            boolean broken = cannotBeMade(bundle, component.name);
            for (ComponentConfigurationDTO state : components.getComponentConfigurationDTOs(component)) {
                if (broken && state.state != ComponentConfigurationDTO.FAILED_ACTIVATION) {
                    problems.add(
                            component.name + " failed: its class could not be loaded (IBSCOPE_LOG=debug shows why)");
                } else if (state.state == ComponentConfigurationDTO.FAILED_ACTIVATION) {
                    // The failure is a stack trace, whose last cause says most.
                    problems.add(component.name + " failed: "
                            + String.valueOf(state.failure)
                                    .lines()
                                    .filter(line -> line.startsWith("Caused by: "))
                                    .reduce((outer, inner) -> inner)
                                    .orElseGet(() -> String.valueOf(state.failure)
                                            .lines()
                                            .findFirst()
                                            .orElse(""))
                                    .replace("Caused by: ", ""));
                }
                Arrays.stream(state.unsatisfiedReferences)
                        .forEach(missing -> Arrays.stream(component.references)
                                .filter(reference -> reference.name.equals(missing.name))
                                .filter(reference -> !reference.interfaceName.endsWith(".Condition"))
                                .filter(reference -> canSee(bundle, reference.interfaceName))
                                .forEach(reference -> problems.add(
                                        component.name + " waits for the service " + reference.interfaceName)));
            }
        }
        return problems;
    }

    /** A running bundle lacks a class only if it imports that optionally, and then it is meant to do without. */
    private static boolean canSee(Bundle bundle, String type) {
        try {
            bundle.loadClass(type);
            return true;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }

    /** A component is made on first use, and only then shows whether it can be. */
    private boolean cannotBeMade(Bundle bundle, String component) {
        for (ServiceReference<?> service :
                Objects.requireNonNullElse(bundle.getRegisteredServices(), new ServiceReference<?>[0])) {
            if (component.equals(service.getProperty("component.name"))) {
                boolean made = context.getService(service) != null;
                context.ungetService(service);
                return !made;
            }
        }
        return false;
    }

    /** What the launcher could not install or start, by location. */
    private Map<String, String> launcherProblems() {
        Map<String, String> problems = new TreeMap<>();
        try {
            for (ServiceReference<?> reference : Objects.requireNonNullElse(
                    context.getServiceReferences(Supplier.class.getName(), "(ibscope.problems=true)"),
                    new ServiceReference<?>[0])) {
                ((Map<?, ?>) ((Supplier<?>) context.getService(reference)).get())
                        .forEach((location, problem) -> problems.put((String) location, (String) problem));
                context.ungetService(reference);
            }
        } catch (InvalidSyntaxException e) {
            throw new IllegalStateException(e);
        }
        return problems;
    }
}
