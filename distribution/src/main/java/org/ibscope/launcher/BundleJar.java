package org.ibscope.launcher;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.Objects;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;

/** Packs what the framework holds of a bundle, since the jar that it came from may have been overwritten. */
final class BundleJar {
    private BundleJar() {}

    static InputStream of(Bundle bundle) throws BundleException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream jar = new ZipOutputStream(bytes)) {
            add(bundle, "/", jar);
        } catch (IOException e) {
            throw new BundleException("its present version cannot be read: " + e.getMessage(), e);
        }
        return new ByteArrayInputStream(bytes.toByteArray());
    }

    private static void add(Bundle bundle, String folder, ZipOutputStream jar) throws IOException {
        for (String name : Collections.list(
                Objects.requireNonNullElse(bundle.getEntryPaths(folder), Collections.<String>emptyEnumeration()))) {
            jar.putNextEntry(new ZipEntry(name));
            if (name.endsWith("/")) {
                add(bundle, name, jar);
            } else {
                try (InputStream in = bundle.getEntry(name).openStream()) {
                    in.transferTo(jar);
                }
            }
        }
    }
}
