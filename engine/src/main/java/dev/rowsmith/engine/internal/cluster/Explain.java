package dev.rowsmith.engine.internal.cluster;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.rowsmith.engine.internal.cluster.Evidence.Rows;
import dev.rowsmith.engine.internal.cluster.Rearrangement.Variant;
import dev.rowsmith.engine.internal.guard.Watches;
import dev.rowsmith.engine.internal.rerun.PlanRewrite;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationDef;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationRef;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.WithCTE;
import org.apache.spark.sql.classic.Dataset$;

/** Changes no plan, but wherever a test reaches one site, runs that operator both ways on the side. */
final class Explain implements PlanRewrite {
    private static final long serialVersionUID = 1;
    private static final int MOST_QUERIES = 20;

    private final Site site;
    private final Variant variant;
    private final List<Evidence> evidence = new CopyOnWriteArrayList<>();
    private volatile boolean incomplete;

    Explain(Site site, Variant variant) {
        this.site = site;
        this.variant = variant;
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan, SparkSession session) {
        for (Target target : Rearrange.targetsAt(Set.of(site), plan)) {
            try {
                if (evidence.size() == MOST_QUERIES || RowOrders.hasObjects(target.shown())) {
                    incomplete = true;
                } else if (evidence.stream().noneMatch(earlier -> earlier.differs(false))) {
                    evidence.add(Watches.suspended(() -> gather(target, plan, session)));
                }
            } catch (Exception e) { // Spark throws checked exceptions without declaring them.
                // A correlated subquery cannot run alone, and the rearranged operator may be one that throws.
                incomplete = true;
            }
        }
        return plan;
    }

    List<Evidence> evidence() {
        return evidence;
    }

    /** Whether the site was reached somewhere that left no evidence. */
    boolean isIncomplete() {
        return incomplete;
    }

    private Evidence gather(Target target, LogicalPlan plan, SparkSession session) {
        List<CTERelationDef> ctes = PlanFacts.of(plan).definitions();
        LogicalPlan shown = standalone(target.shown(), ctes);
        LogicalPlan rearranged = Rearrange.marked(shown, List.of(target), variant, session);
        return new Evidence(
                tiedRows(target, standalone(target.input(), ctes), session),
                read(shown, List.of(), session),
                read(rearranged, List.of(), session));
    }

    private static Rows tiedRows(Target target, LogicalPlan input, SparkSession session) {
        Hazard hazard = target.finding().site().hazard();
        if (hazard == Hazard.ROW_ORDER || hazard == Hazard.PARTITIONS || hazard == Hazard.LOCAL_ROWS) {
            return new Rows(List.of(), List.of());
        }
        Rows rows = read(input, target.keys(), session);
        int width = rows.columns().size();
        Map<List<String>, Set<List<String>>> groups = new TreeMap<>(Comparator.comparing(List::toString));
        rows.cells()
                .forEach(row -> groups.computeIfAbsent(row.subList(width, row.size()), key -> new LinkedHashSet<>())
                        .add(List.copyOf(row.subList(0, width))));
        return new Rows(
                rows.columns(),
                groups.values().stream()
                        .filter(group -> group.size() > 1)
                        .flatMap(Set::stream)
                        .toList());
    }

    /** Each row has the plan's columns and then the {@code extra} values. */
    private static Rows read(LogicalPlan plan, List<Expression> extra, SparkSession session) {
        List<Attribute> columns = asJava(plan.output());
        List<NamedExpression> texts = Stream.concat(columns.stream(), extra.stream())
                .<NamedExpression>map(value -> Catalyst.alias(Catalyst.text(value), "text"))
                .toList();
        LogicalPlan query = new Project(Catalyst.seq(texts), plan);
        query.setAnalyzed();
        List<Row> rows = Dataset$.MODULE$
                .ofRows((org.apache.spark.sql.classic.SparkSession) session, query)
                .takeAsList(PlanFacts.MOST_ROWS);
        return new Rows(
                columns.stream().map(Attribute::name).toList(),
                rows.stream()
                        .map(row -> IntStream.range(0, row.length())
                                .mapToObj(row::getString)
                                .toList())
                        .toList());
    }

    private static LogicalPlan standalone(LogicalPlan node, List<CTERelationDef> ctes) {
        return node.exists(CTERelationRef.class::isInstance) ? new WithCTE(node, Catalyst.seq(ctes)) : node;
    }
}
