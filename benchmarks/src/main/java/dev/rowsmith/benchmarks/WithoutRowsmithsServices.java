package dev.rowsmith.benchmarks;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;

/** Keeps Spark and JUnit from finding Rowsmith's extensions and listeners, which the other sides must not pay for. */
final class WithoutRowsmithsServices extends ClassLoader {
    WithoutRowsmithsServices(ClassLoader parent) {
        super(parent);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        List<URL> kept = new ArrayList<>();
        for (URL resource : Collections.list(super.getResources(name))) {
            if (!name.startsWith("META-INF/services/") || !namesRowsmith(resource)) kept.add(resource);
        }
        return Collections.enumeration(kept);
    }

    private static boolean namesRowsmith(URL services) throws IOException {
        try (InputStream text = services.openStream()) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8).contains("dev.rowsmith.");
        }
    }
}
