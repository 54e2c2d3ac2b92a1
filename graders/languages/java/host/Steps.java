package _croupier;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Counts a program's loop turns and calls, and finds the loop that uses them up. */
final class Steps {
    /** Java takes a step in a tenth of Python's time, and its programs are allowed as much more. */
    private static final int SPEED = 10;

    private static final int BATCH = 256;
    private static final int GLANCE = 300, LONG_LOOK = 30_000;

    /** A loop that plainly ends may go past a full allowance: a slow program is still a right one. */
    private static final long FULL_ALLOWANCE = 10_000_000, CEILING = 2_000_000_000L, CEILING_OVER_ALL_CALLS = 5 * CEILING;

    private static final long INSTALMENT = 200_000_000;
    private static final Pattern WHOLE_PART = Pattern.compile("(?<![\\d.])\\d{1,18}");

    private final Run run;
    private final Set<Integer> seen = new HashSet<>();
    private List<?> endless = List.of();
    private List<Object> culprit;
    private long granted, limit, whole, lent, unhurried;
    private boolean culpritEnds, isHurried, isLastChance;
    private int culpritDepth, culpritLine;

    Steps(Run run) {
        this.run = run;
    }

    /** A loop that is known to be `endless`, by its file and line, only gets `brief` steps. */
    synchronized void allow(Object steps, Object brief, Object endless) {
        this.endless = (List<?>) endless;
        whole = (Long) steps * SPEED;
        limit = this.endless.isEmpty() ? whole : (Long) brief * SPEED;
        granted = Hooks.left = 0;
        culprit = null;
        isHurried = isLastChance = false;
    }

    /** So many of Java's own steps, whatever is known of its loops. */
    void allowOnly(long steps) {
        allow(steps / SPEED + 1, steps / SPEED + 1, List.of());
    }

    /** A loop with slow turns uses up its CPU time first. It is named all the same. */
    synchronized void hurry(boolean lastChance) {
        isLastChance |= lastChance;
        if (isHurried || granted >= limit || (endless.isEmpty() && !lastChance)) return;
        isHurried = true;
        unhurried = limit;
        limit = granted;
    }

    long used() {
        return granted - Math.max(Hooks.left, 0);
    }

    static void look(int line, boolean ends) {
        Hooks.left = 0;
        Run.current().unwindIfOver();
        Run.current().steps.take(line, ends);
    }

    private synchronized void take(int line, boolean ends) {
        if (granted < limit) {
            int batch = (int) Math.min(BATCH, limit - granted);
            granted += batch;
            Hooks.left = batch - 1;
        } else if (granted < limit + (limit >= FULL_ALLOWANCE && !isHurried ? LONG_LOOK : GLANCE)) {
            granted++;
            watch(line, ends);
        } else if (isHurried) {
            if (!culpritEnds && (isLastChance || isKnown())) run.stop("steps", culprit);
            limit = Math.max(unhurried, granted);
            culprit = null;
            isHurried = isLastChance = false;
        } else if (limit < whole && (culpritEnds || !isKnown())) {
            limit = Math.max(whole, granted);
            culprit = null;
        } else if (whole >= FULL_ALLOWANCE && limit < explained() && lent < CEILING_OVER_ALL_CALLS) {
            long more = Math.min(limit, INSTALMENT);
            lent += more;
            limit = granted + more;
            culprit = null;
            run.renewals++;
        } else {
            run.stop("steps", culprit);
        }
    }

    /** How many steps the loop may take in all: any number if it plainly ends, else what the input's size explains. */
    private long explained() {
        if (culpritEnds && !isKnown()) return CEILING;
        String text = String.valueOf(run.input);
        double size = text.length();
        for (Matcher number = WHOLE_PART.matcher(text); number.find(); ) size = Math.max(size, Long.parseLong(number.group()));
        if (isKnown()) return (long) Math.min(SPEED * size, INSTALMENT);
        return (long) Math.max(Math.min(SPEED * size, CEILING), Math.min(2 * size * size, INSTALMENT));
    }

    /** The outermost loop that still turns is the one that never ends. */
    private void watch(int line, boolean ends) {
        if (culprit == null) seen.clear();
        if (!seen.add(line)) return;
        StackTraceElement[] stack = new Throwable().getStackTrace();
        List<Object> places = run.program.places(stack);
        int number = (Integer) innermost(places).get(1);
        if (culprit == null || stack.length < culpritDepth || (stack.length == culpritDepth && number < culpritLine)) {
            culprit = places;
            culpritDepth = stack.length;
            culpritLine = number;
            culpritEnds = ends;
        }
    }

    private boolean isKnown() {
        return isEndless(culprit);
    }

    boolean isEndless(List<Object> places) {
        return endless.toString().contains(innermost(places).toString());
    }

    private static List<?> innermost(List<Object> places) {
        if (places == null || places.isEmpty()) return List.of("", 0);
        Map<?, ?> place = (Map<?, ?>) places.get(places.size() - 1);
        return List.of(place.get("file"), place.get("line"));
    }
}
