package _croupier;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.concurrent.TimeUnit;

/** What the student's source is rewritten to call. */
public final class Hooks {
    private static final long EPOCH_MILLISECONDS = 1_700_000_000_000L;

    /** Steps that may be taken before {@link Steps} has another look. */
    static int left;

    static boolean[] reached = new boolean[0];

    private Hooks() {}

    public static void step(int line) {
        if (--left < 0) Steps.look(line, false);
    }

    /** A step of a loop that plainly ends. */
    public static void count(int line) {
        if (--left < 0) Steps.look(line, true);
    }

    public static void call(int line) {
        if (Recursion.isWatched) Recursion.look();
        count(line);
    }

    public static void at(int line) {
        reached[line] = true;
    }

    public static void enter(String method) {
        Run.current().called.add(method);
    }

    public static void exit(int status) {
        Run.current().exit(status & 255);
    }

    public static void sleep(long milliseconds, int... nanoseconds) throws InterruptedException {
        if (milliseconds < 0) throw new IllegalArgumentException("timeout value is negative");
        Run.current().unwindIfOver();
        Run.current().elapsed += milliseconds;
    }

    public static void sleep(Duration duration) throws InterruptedException {
        sleep(Math.max(duration.toMillis(), 0));
    }

    public static void sleep(TimeUnit unit, long amount) throws InterruptedException {
        sleep(Math.max(unit.toMillis(amount), 0));
    }

    /** Looking at the clock moves it on, so that a busy wait ends too. */
    public static Clock clock() {
        return Clock.fixed(Instant.ofEpochMilli(EPOCH_MILLISECONDS + ++Run.current().elapsed), ZoneOffset.UTC);
    }

    public static long nanoTime() {
        return clock().millis() * 1_000_000;
    }
}
