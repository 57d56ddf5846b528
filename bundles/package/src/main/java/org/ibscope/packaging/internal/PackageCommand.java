package org.ibscope.packaging.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.BiFunction;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.util.InputException;
import org.ibscope.util.UserFiles;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("package")
@Command(description = "Write a distribution that holds only one profile's bundles.")
public final class PackageCommand implements IbCommand {
    /** The launcher's PackageContents: from a profile and the jars to add, the files by their paths in the package. */
    private final BiFunction<Optional<String>, List<Path>, SortedMap<Path, Path>> contents;

    @Option(
            names = "--profile",
            paramLabel = "NAME_OR_FILE",
            description = "The profile whose bundles go in. It becomes the package's default.")
    private @Nullable String profile;

    @Option(
            names = "--with",
            paramLabel = "JAR",
            description = "Put a vendor's bundle in its deploy folder. It may be repeated.")
    private List<String> extras = new ArrayList<>();

    @Parameters(paramLabel = "OUT.tar.gz", description = "The archive to write. It unpacks to ibscope/.")
    private Path out = Path.of("");

    @Activate
    public PackageCommand(
            @Reference(target = "(ibscope.contents=true)")
                    BiFunction<Optional<String>, List<Path>, SortedMap<Path, Path>> contents) {
        this.contents = contents;
    }

    @Override
    public int run(Invocation call) {
        SortedMap<Path, Path> files;
        try {
            files = contents.apply(
                    Optional.ofNullable(profile),
                    extras.stream().map(call::path).toList());
        } catch (IllegalArgumentException refusal) {
            throw new InputException(String.valueOf(refusal.getMessage()), refusal);
        }
        UserFiles.write(out, DistributionArchive.pack(files));
        return CLEAN;
    }
}
