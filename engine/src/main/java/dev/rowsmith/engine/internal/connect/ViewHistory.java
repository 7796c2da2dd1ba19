package dev.rowsmith.engine.internal.connect;

import dev.rowsmith.engine.internal.guard.Watch;
import dev.rowsmith.factory.internal.sql.TablesRead;
import dev.rowsmith.factory.internal.sql.ViewStatement;
import dev.rowsmith.factory.internal.sql.ViewStatement.Action;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.spark.connect.proto.Catalog;
import org.apache.spark.connect.proto.CreateDataFrameViewCommand;
import org.apache.spark.connect.proto.Plan;
import org.apache.spark.connect.proto.Relation;
import org.apache.spark.sql.SparkSession;

/**
 * The stale-view guard of a Connect session. The client numbers frames as it builds them, so a frame's number tells
 * which version of a view it was built on.
 */
final class ViewHistory {
    // Spares most statements a second parse.
    private static final Pattern MAY_CHANGE_A_VIEW = Pattern.compile("(?i)\\b(?:view|drop)\\b");

    /** A relation or SQL text. A view made from text looks up the names that it reads each time it is used. */
    private record Version(Object definition, List<String> reads) {
        Object meaning() {
            return definition instanceof Relation ? ViewHistory.meaning(definition) : definition;
        }
    }

    private final LongSupplier nextFrameNumber;
    private final Supplier<SparkSession> session;
    private final Map<String, NavigableMap<Long, Optional<Version>>> versions = new HashMap<>();
    private boolean anyChanged;

    ViewHistory(LongSupplier nextFrameNumber, Supplier<SparkSession> session) {
        this.nextFrameNumber = nextFrameNumber;
        this.session = session;
    }

    synchronized void beforeRunning(Plan plan) {
        if (anyChanged) {
            parts(plan).stream()
                    .filter(Relation.class::isInstance)
                    .map(Relation.class::cast)
                    .filter(relation -> relation.getCommon().hasPlanId())
                    .forEach(relation ->
                            check(namesReadBy(relation), relation.getCommon().getPlanId(), new HashSet<>()));
        }
        // The client asks for the first row of a catalog operation's result.
        Catalog catalog = plan.getRoot().getLimit().getInput().getCatalog();
        CreateDataFrameViewCommand create = plan.getCommand().getCreateDataframeView();
        String sql = Requests.sqlText(plan);
        if (create.hasInput()) {
            apply(
                    create.getReplace() ? Action.CREATE_OR_REPLACE : Action.CREATE,
                    (create.getIsGlobal() ? ViewStatement.GLOBAL : "") + create.getName(),
                    new Version(create.getInput(), List.of()));
        } else if (catalog.hasDropTempView()) {
            record(catalog.getDropTempView().getViewName(), Optional.empty());
        } else if (catalog.hasDropGlobalTempView()) {
            record(ViewStatement.GLOBAL + catalog.getDropGlobalTempView().getViewName(), Optional.empty());
        } else if (MAY_CHANGE_A_VIEW.matcher(sql).find()) {
            parsed(() -> ViewStatement.in(session.get(), sql), Optional.<ViewStatement>empty())
                    .ifPresent(view -> apply(view.action(), view.name(), new Version(view.definition(), view.reads())));
        }
    }

    /** The global views that the session has made and not dropped. */
    synchronized List<String> globalViews() {
        return versions.keySet().stream()
                .filter(name ->
                        name.startsWith(ViewStatement.GLOBAL) && current(name).isPresent())
                .map(name -> name.substring(ViewStatement.GLOBAL.length()))
                .toList();
    }

    private void apply(Action action, String name, Version version) {
        boolean exists = current(name).isPresent();
        boolean takesEffect = switch (action) {
            case CREATE -> !exists;
            case CREATE_OR_REPLACE -> true;
            case ALTER, DROP -> exists;
        };
        if (takesEffect) {
            record(name, action == Action.DROP ? Optional.empty() : Optional.of(version));
        }
    }

    private void record(String name, Optional<Version> version) {
        anyChanged |= versions.containsKey(key(name));
        versions.computeIfAbsent(key(name), unused -> new TreeMap<>()).put(nextFrameNumber.getAsLong(), version);
    }

    private Optional<Version> current(String name) {
        return versionAt(name, Long.MAX_VALUE);
    }

    private Optional<Version> versionAt(String name, long frameNumber) {
        return Optional.ofNullable(versions.get(key(name)))
                .map(history -> history.floorEntry(frameNumber))
                .flatMap(Map.Entry::getValue);
    }

    private void check(List<String> names, long frameNumber, Set<String> checked) {
        for (String name : names) {
            Optional<Version> builtOn = versionAt(name, frameNumber);
            if (builtOn.isEmpty() || !checked.add(key(name))) {
                continue;
            }
            Optional<Version> now = current(name);
            if (!builtOn.equals(now) && !builtOn.map(Version::meaning).equals(now.map(Version::meaning))) {
                Watch.ofRunningTest().ifPresent(watch -> watch.sawStaleView(key(name), now.isEmpty()));
            }
            check(builtOn.get().reads(), frameNumber, checked);
        }
    }

    private List<String> namesReadBy(Relation relation) {
        if (relation.getRead().hasNamedTable()) {
            return List.of(relation.getRead().getNamedTable().getUnparsedIdentifier());
        }
        return relation.hasSql()
                ? parsed(() -> TablesRead.by(session.get(), relation.getSql().getQuery()), List.of())
                : List.of();
    }

    private static <T> T parsed(Supplier<T> parsing, T nothing) {
        try {
            return parsing.get();
        } catch (Exception e) {
            // The server may have a parser extension. The guard must not break SQL that only it can read.
            return nothing;
        }
    }

    private static String key(String name) {
        return name.replace("`", "").toLowerCase(Locale.ROOT);
    }

    /** A relation without the numbers and source lines in which two that were built alike differ. */
    private static List<Object> meaning(Object message) {
        List<Object> meaning = new ArrayList<>();
        Messages.fields(message).forEach((field, values) -> {
            if (!field.endsWith(".common") && !field.endsWith(".plan_id")) {
                meaning.add(field);
                values.forEach(value -> meaning.add(Messages.isMessage(value) ? meaning(value) : value));
            }
        });
        return meaning;
    }

    private static List<Object> parts(Object message) {
        List<Object> parts = new ArrayList<>(List.of(message));
        for (int i = 0; i < parts.size(); i++) {
            Messages.fields(parts.get(i))
                    .values()
                    .forEach(values ->
                            values.stream().filter(Messages::isMessage).forEach(parts::add));
        }
        return parts;
    }
}
