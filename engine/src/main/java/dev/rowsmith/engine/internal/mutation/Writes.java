package dev.rowsmith.engine.internal.mutation;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.rowsmith.engine.internal.catalog.ThrowawayCatalog;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.TableSpec;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.SaveIntoDataSourceCommand;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.runtime.BoxedUnit;

/** Where a plan writes to. A mutant's wrong rows may reach only tables and files that are thrown away with the test. */
final class Writes {
    private static final Pattern WRITES = Pattern.compile(
            "(Insert|Append|Overwrite|Save|Write|Merge|Update|Delete|ReplaceData).*|.*(AsSelect|Overwrite).*");
    private static final Set<String> TARGETS = Set.of("table", "target", "name", "logicalRelation", "relation", "sink");
    private static final Pattern KEEPS_NOTHING = Pattern.compile(
            "dev\\.rowsmith\\..*|org\\.apache\\.spark\\..*\\.(Noop|MemorySink|Foreach|Console)\\w*\\$?");
    private static final Pattern FOLDER_OF_SINK = Pattern.compile("\\w+Sink\\[(.+)]");

    private final SparkSession session;
    private final Set<Path> paths = new LinkedHashSet<>();
    private boolean harmless;
    private @Nullable String foreign;

    private Writes(SparkSession session) {
        this.session = session;
    }

    static Writes of(LogicalPlan plan, SparkSession session) {
        Writes writes = new Writes(session);
        if (Query.isWrite(plan) || plan instanceof Union) {
            plan.foreach(node -> {
                if (Query.isWrite(node) && WRITES.matcher(node.nodeName()).matches()) {
                    writes.readCommand(node);
                }
                return BoxedUnit.UNIT;
            });
        }
        return writes;
    }

    static boolean isTheTests(CatalogPlugin catalog) {
        return catalog instanceof ThrowawayCatalog || catalog.name().equals("spark_catalog");
    }

    /** Names a destination that is not the test's own, if there is one. */
    Optional<String> outside() {
        return Optional.ofNullable(foreign)
                .or(() -> paths.stream()
                        .filter(path -> !isThrownAway(path))
                        .findFirst()
                        // An address may hold a password.
                        .map(path -> path.toString().replaceFirst("//[^/]*@", "//")));
    }

    /** The local folders that the catalog does not clean up. */
    List<File> folders() {
        return paths.stream()
                .flatMap(path -> local(path).stream())
                .filter(folder -> !isWithin(folder, warehouse()))
                .toList();
    }

    private void readCommand(LogicalPlan command) {
        int known = paths.size();
        harmless = false;
        for (int i = 0; i < command.productArity(); i++) {
            Object part = command.productElement(i);
            if (!(part instanceof LogicalPlan || part instanceof Table)
                    || TARGETS.contains(command.productElementName(i))) {
                read(part, command.productElementName(i));
            }
        }
        if (paths.size() == known && !harmless) {
            foreign = command instanceof SaveIntoDataSourceCommand save
                    ? "the data source " + save.dataSource().getClass().getSimpleName()
                    : "a table that Rowsmith did not make (" + command.nodeName() + ")";
        }
    }

    private void read(@Nullable Object part, String name) {
        if (part instanceof Option<?> option && option.isDefined()) {
            read(option.get(), name);
        } else if (part instanceof Path path) {
            paths.add(path);
        } else if (part instanceof FileIndex files) {
            paths.addAll(asJava(files.rootPaths()));
        } else if (part instanceof scala.collection.Map<?, ?> options) {
            asJava(options).forEach((key, value) -> {
                if (String.valueOf(key).equalsIgnoreCase("path")) {
                    paths.add(new Path(String.valueOf(value)));
                }
            });
        } else if (part instanceof CatalogTable table) {
            table.storage().locationUri().foreach(location -> paths.add(new Path(location)));
            harmless |= table.tableType().equals(CatalogTableType.MANAGED());
        } else if (part instanceof TableSpec spec) {
            spec.location().foreach(location -> paths.add(new Path(location)));
        } else if (part instanceof ResolvedIdentifier table) {
            boolean byPath = table.identifier().name().contains("/");
            read(byPath ? new Path(table.identifier().name()) : null, name);
            harmless |= isTheTests(table.catalog());
        } else if (part instanceof LogicalRelation stored && stored.relation() instanceof HadoopFsRelation files) {
            read(files.location(), name);
        } else if (part instanceof DataSourceV2Relation relation) {
            read(relation.table(), name);
        } else if (part instanceof LogicalPlan wrapper && wrapper.children().size() == 1) {
            read(wrapper.children().head(), name);
        } else if (part instanceof Table table) {
            readTable(table);
        }
    }

    private void readTable(Table table) {
        Matcher sink = FOLDER_OF_SINK.matcher(table.toString());
        if (KEEPS_NOTHING.matcher(table.getClass().getName()).matches()
                || table.getClass().getName().contains(".StagedDeltaTable")
                || table.getClass().getName().contains("$StagedDeltaTable")) {
            // Rowsmith's own tables pass their rows on to a write of Spark's, which is seen in its turn.
            harmless = true;
        } else if (sink.matches()) {
            paths.add(new Path(sink.group(1)));
        } else {
            Stream.of("location", "path")
                    .map(table.properties()::get)
                    .filter(Objects::nonNull)
                    .forEach(location -> paths.add(new Path(location)));
        }
    }

    private boolean isThrownAway(Path path) {
        Optional<File> local = local(path);
        if (local.isPresent()) {
            return isWithin(local.get(), new File(System.getProperty("java.io.tmpdir")))
                    || (isWithin(local.get(), warehouse()) && path.toString().contains("/run_"));
        }
        try {
            return FileSystem.getFileSystemClass(
                            path.toUri().getScheme(), session.sessionState().newHadoopConf())
                    .getName()
                    .startsWith("dev.rowsmith.");
        } catch (IOException | RuntimeException unknownScheme) {
            return false;
        }
    }

    private File warehouse() {
        return new File(
                new Path(session.sessionState().conf().warehousePath()).toUri().getPath());
    }

    private static Optional<File> local(Path path) {
        String scheme = path.toUri().getScheme();
        return scheme == null || scheme.equals("file")
                ? Optional.of(canonical(new File(path.toUri().getPath())))
                : Optional.empty();
    }

    private static boolean isWithin(File file, File folder) {
        return file.toPath().startsWith(canonical(folder).toPath());
    }

    private static File canonical(File file) {
        try {
            return file.getCanonicalFile();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
