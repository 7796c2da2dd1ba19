package dev.rowsmith.engine.internal.catalog;

import dev.rowsmith.engine.internal.hook.SessionCatalogs;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.NamespaceAlreadyExistsException;
import org.apache.spark.sql.catalyst.analysis.NoSuchNamespaceException;
import org.apache.spark.sql.catalyst.analysis.NonEmptyNamespaceException;
import org.apache.spark.sql.connector.catalog.NamespaceChange;
import org.apache.spark.sql.connector.catalog.SupportsNamespaces;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** The schemas of a {@link ThrowawayCatalog}. Each is stored in the session catalog under a unique name. */
@SuppressWarnings("NullAway.Init") // Spark calls initialize right after the constructor.
abstract class ThrowawaySchemas implements SupportsNamespaces {
    private String name;
    private SparkSession session;
    private PrivateCatalog own;

    @Override
    public void initialize(String name, CaseInsensitiveStringMap options) {
        this.name = name;
        session = org.apache.spark.sql.classic.SparkSession.active();
        own = PrivateCatalog.of(session)
                .orElseThrow(() -> new IllegalStateException(
                        "The catalog " + name + " belongs to a test, and this session is not one of that test's."));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String[] defaultNamespace() {
        return new String[] {"default"};
    }

    @Override
    public String[][] listNamespaces() {
        return own.names().namesIn(name).stream()
                .map(schema -> new String[] {schema})
                .filter(this::namespaceExists)
                .toArray(String[][]::new);
    }

    @Override
    public String[][] listNamespaces(String[] namespace) throws NoSuchNamespaceException {
        if (namespace.length == 0) {
            return listNamespaces();
        }
        stored(namespace);
        return new String[0][];
    }

    @Override
    public boolean namespaceExists(String[] namespace) {
        return findStored(namespace).isPresent();
    }

    @Override
    public Map<String, String> loadNamespaceMetadata(String[] namespace) throws NoSuchNamespaceException {
        return schemas().loadNamespaceMetadata(stored(namespace));
    }

    @Override
    public void createNamespace(String[] namespace, Map<String, String> metadata)
            throws NamespaceAlreadyExistsException {
        if (namespace.length != 1) {
            throw new UnsupportedOperationException("The throwaway catalog " + name + " has no nested schemas.");
        }
        if (namespaceExists(namespace)) {
            throw new NamespaceAlreadyExistsException(new String[] {name, namespace[0]});
        }
        own.names().claim(name, namespace[0]);
        schemas()
                .createNamespace(
                        new String[] {own.names().find(name, namespace[0]).orElseThrow()}, metadata);
    }

    @Override
    public void alterNamespace(String[] namespace, NamespaceChange... changes) throws NoSuchNamespaceException {
        schemas().alterNamespace(stored(namespace), changes);
    }

    @Override
    public boolean dropNamespace(String[] namespace, boolean cascade)
            throws NoSuchNamespaceException, NonEmptyNamespaceException {
        return schemas().dropNamespace(stored(namespace), cascade);
    }

    SparkSession session() {
        return session;
    }

    boolean usesDelta() {
        return own.usesDelta();
    }

    /** Looked up each time, because a test may switch it to Delta's. */
    TableCatalog sessionCatalog() {
        return SessionCatalogs.of(session);
    }

    Optional<String[]> findStored(String[] namespace) {
        return (namespace.length == 1 ? own.names().find(name, namespace[0]) : Optional.<String>empty())
                .filter(own::databaseExists)
                .map(schema -> new String[] {schema});
    }

    String[] stored(String[] namespace) throws NoSuchNamespaceException {
        return findStored(namespace)
                .orElseThrow(() -> new NoSuchNamespaceException(new String[] {name, String.join(".", namespace)}));
    }

    private SupportsNamespaces schemas() {
        return (SupportsNamespaces) sessionCatalog();
    }
}
