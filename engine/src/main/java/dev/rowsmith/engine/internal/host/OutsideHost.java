package dev.rowsmith.engine.internal.host;

import dev.rowsmith.engine.internal.connect.ConnectServer;
import dev.rowsmith.engine.internal.host.OpenSession.Keep;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A Connect server in another process. */
record OutsideHost(Place place, ConnectServer server, Map<String, String> settings) implements Host {
    private static final Pattern MISSING_CLASS =
            Pattern.compile("(?:NoClassDefFoundError|ClassNotFoundException|Failed to load class(?: correctly)?):? +"
                    + "(?:java\\.lang\\.\\w+: )?([\\w$]+(?:[./][\\w$]+)+)");

    static OpenSession open(Place place, ConnectServer server) {
        ConnectServer.Session session = server.open();
        return new OpenSession(session.spark(), session.frameCounter(), keep -> {
            try {
                // A later run would read the cached rows of a file that has changed since. The embedded catalog is
                // restored as a whole, and what a remote server shares may be someone else's.
                if (place == Place.WARM && keep != Keep.SESSION_AND_TABLES) {
                    session.removeShared().run();
                }
            } finally {
                if (keep == Keep.NOTHING) {
                    session.cleanable().clean();
                }
            }
        });
    }

    @Override
    public OpenSession open() {
        return open(place, server).configured(settings);
    }

    @Override
    public Optional<String> explain(String stackTrace) {
        return server.outage().or(() -> missingClass(stackTrace));
    }

    @Override
    public String redact(String text) {
        return server.redact(text);
    }

    // A class that this JVM has and that still could not be loaded was looked for on the server.
    private Optional<String> missingClass(String stackTrace) {
        return MISSING_CLASS
                .matcher(stackTrace)
                .results()
                .map(match -> match.group(1).replace('.', '/'))
                .filter(name -> Thread.currentThread().getContextClassLoader().getResource(name + ".class") != null)
                .findFirst()
                .map(name -> "The class " + name.replace('/', '.') + " is missing on the server at " + server
                        + ". The project's own classes are shipped, its libraries are not: name the jar in"
                        + " rowsmith.remote.jars, or install it on the server.");
    }
}
