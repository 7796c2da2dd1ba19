package dev.rowsmith.factory;

import dev.rowsmith.factory.internal.table.Linker;
import dev.rowsmith.factory.internal.table.Request;
import dev.rowsmith.values.Rows;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/**
 * Rows of several tables, to be completed with every row that they refer to.
 *
 * <pre>{@code
 * Tables tables = Scenario.of(OrderLines.FACTORY, OrderLines.currency("EUR"))
 *     .and(FxRates.FACTORY, FxRates.currency("EUR").rate("1.10"))
 *     .tables();
 * }</pre>
 */
public final class Scenario {
    private final List<Request.Children> requests;

    private Scenario(List<Request.Children> requests) {
        this.requests = requests;
    }

    /** Starts with these rows of one table. No spec means one default row. */
    public static Scenario of(Factory factory, AnySpec... specs) {
        return new Scenario(List.of()).and(factory, specs);
    }

    /** Adds rows of another table. A row that leaves a foreign key unset takes the first given parent that suits it. */
    public Scenario and(Factory factory, AnySpec... specs) {
        Request.Children rows = new Request.Children(factory.definition(), RowSpec.requests(RowSpec.orDefaults(specs)));
        return new Scenario(Stream.concat(requests.stream(), Stream.of(rows)).toList());
    }

    /** The frames, on the thread's active session. */
    public Tables tables() {
        return tables(Rows.activeSession());
    }

    /** The frames, on the given session. */
    public Tables tables(SparkSession spark) {
        return new Tables(Linker.link(spark, requests));
    }
}
