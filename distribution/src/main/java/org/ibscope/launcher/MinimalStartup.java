package org.ibscope.launcher;

import java.util.Map;
import org.ibscope.launcher.BundleInfo.Origin;
import org.osgi.framework.Constants;

/** Turns off the features of Felix and of the libraries that a command's few bundles cannot use, to start sooner. */
final class MinimalStartup {
    private MinimalStartup() {}

    /**
     * Sets up the libraries, and adds to the framework's properties.
     *
     * @return whether Declarative Services will use the {@link ReusedParser}
     */
    static boolean configure(StartPlan plan, Map<String, String> properties) {
        if (plan.isComplete()) {
            return false;
        }
        if (SystemPackages.areUsual(plan.systemImports())) {
            properties.put(Constants.FRAMEWORK_SYSTEMPACKAGES, SystemPackages.usual());
        }
        // A manifest does not show whether a third party's code uses these.
        if (!plan.hasThirdParty()) {
            properties.put("felix.service.urlhandlers", "false");
            System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        }
        System.setProperty("picocli.disable.closures", "true");
        for (BundleInfo bundle : plan.bundles()) {
            if (bundle.origin != Origin.LIBRARY && bundle.imports.contains("javax.xml.parsers")) {
                return false;
            }
        }
        System.setProperty("javax.xml.parsers.SAXParserFactory", ReusedParser.class.getName());
        return true;
    }
}
