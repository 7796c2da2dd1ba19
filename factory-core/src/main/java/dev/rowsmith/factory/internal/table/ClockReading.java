package dev.rowsmith.factory.internal.table;

import java.time.Clock;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;

/** Reads each followed clock once, so that all the columns and related tables of one call agree on the time. */
public final class ClockReading {
    private final IdentityHashMap<Clock, ZonedDateTime> times = new IdentityHashMap<>();
    private final Map<Definition, Definition> tables = new HashMap<>();

    /** The table, and all that it refers to, at the times that their clocks show. */
    public Definition appliedTo(Definition table) {
        if (!table.followsAnyClock()) {
            return table;
        }
        Definition fixed = tables.get(table);
        if (fixed == null) {
            fixed = table.at(clock -> times.computeIfAbsent(clock, ZonedDateTime::now), this::appliedTo);
            tables.put(table, fixed);
        }
        return fixed;
    }
}
