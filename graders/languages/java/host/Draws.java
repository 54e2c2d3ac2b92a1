package _croupier;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** The outcomes of a run's draws: fractions that came with it, or the grader's answers. */
final class Draws {
    private static final int MAX_LISTED = 200;
    private static final int MAX_TOLD = 2000;
    private static final long MAX_SIZE = 1L << 53;

    long count;

    private final ConsoleRun run;
    private final List<?> given;
    private long state = 2024;

    /** With nothing `given`, the grader is asked each time. With no `run`, it is told nothing. */
    Draws(ConsoleRun run, List<?> given) {
        this.run = run;
        this.given = given;
    }

    long between(long origin, long bound) {
        List<Object> outcomes = new ArrayList<>();
        for (long each = origin; isTold() && bound - origin <= MAX_LISTED && each < bound; each++) outcomes.add(each);
        return origin + pick(bound - origin, Json.object("outcomes", outcomes, "low", origin, "high", bound - 1));
    }

    long among(List<?> items) {
        List<Integer> numbers = new ArrayList<>();
        for (Object item : items.size() <= MAX_LISTED ? items : List.of()) {
            if (item instanceof Integer number) numbers.add(number);
        }
        if (numbers.size() < items.size()) return pick(items.size(), Json.object());
        return pick(items.size(), Json.object("outcomes", numbers, "low", Collections.min(numbers), "high", Collections.max(numbers)));
    }

    double fraction(double low, double high) {
        return draw(Json.object("size", 0, "low", low, "high", high));
    }

    private long pick(long size, Map<String, Object> told) {
        told.put("size", Math.min(size, MAX_SIZE));
        double drawn = draw(told);
        return given == null ? Math.floorMod((long) drawn, size) : Math.min((long) (drawn * size), size - 1);
    }

    private boolean isTold() {
        return given == null || (run != null && count < MAX_TOLD);
    }

    private synchronized double draw(Map<String, Object> told) {
        if (given == null) return ((Number) run.await("drawing", told)).doubleValue();
        double fraction;
        if (count < given.size()) {
            fraction = ((Number) given.get((int) count)).doubleValue();
        } else {
            // The same series as in every other language.
            state = (state * 0x5DEECE66DL + 11) & ((1L << 48) - 1);
            fraction = state / (double) (1L << 48);
        }
        told.put("fraction", fraction);
        if (isTold()) run.note("drawn", told);
        count++;
        return fraction;
    }
}
