package _croupier;

import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;

/** The backstop behind counted steps. It gives up the JVM if a thread will not end, since none can be killed. */
final class Watchdog {
    private static final int TICK_MILLISECONDS = 50;
    private static final long TICK_NANOSECONDS = TICK_MILLISECONDS * 1_000_000L;
    private static final int MIN_IDLE_TICKS = 4;
    private static final int MAX_LEFTOVER_THREADS = 8;
    /** How deep a usual stack lets a program go depends on how much of it has been compiled yet. */
    private static final long STACK_BYTES = 16 << 20;

    private static int leftovers;

    private Watchdog() {}

    static void supervise(Run run) throws InterruptedException {
        ThreadGroup group = new ThreadGroup("student") {
            @Override
            public void uncaughtException(Thread thread, Throwable error) {
                if (run instanceof ConsoleRun console) console.crash(error);
            }
        };
        Thread main = new Thread(group, run, "main", STACK_BYTES);
        main.start();
        long allowance = -1;
        int idleTicks = 0;
        int waits = -1;
        int renewals = -1;
        for (main.join(TICK_MILLISECONDS); main.isAlive() && !run.over; main.join(TICK_MILLISECONDS)) {
            if (run.waits % 2 == 1) continue;
            // A console run has one allowance in all; the bench has one for each call.
            // The clock is slow to load, so it is only read once one of them has lasted a whole tick.
            if (renewals != run.renewals) {
                renewals = run.renewals;
                allowance = -1;
                continue;
            }
            if (allowance < 0) allowance = cpuTime(group) + (long) (run.cpuLimit * 1e9);
            Thread busy = busy(group);
            idleTicks = busy == null && waits == run.waits ? idleTicks + 1 : 0;
            waits = run.waits;
            boolean blocked = idleTicks > Math.max(MIN_IDLE_TICKS, run.cpuLimit * 1000 / TICK_MILLISECONDS);
            long overrun = cpuTime(group) - allowance;
            if (overrun + run.cpuLimit * 1e9 > TICK_NANOSECONDS) run.steps.hurry(overrun > 0);
            if (blocked || overrun > 2 * TICK_NANOSECONDS) {
                List<Object> places = run.program.places((busy == null ? main : busy).getStackTrace());
                Object[] fields = {"limit", blocked ? "blocked" : "cpu", "places", places};
                if (run instanceof ConsoleRun console) console.end("stopped", fields);
                else run.finish("stopped", fields);
                break;
            }
        }
        clearUp(run, group);
    }

    static Thread[] threads(ThreadGroup group) {
        Thread[] found = new Thread[group.activeCount() + 8];
        return Arrays.copyOf(found, group.enumerate(found));
    }

    /** Threads that merely wait can stay, muted. Any that still runs would slow later runs. */
    private static void clearUp(Run run, ThreadGroup group) throws InterruptedException {
        group.interrupt();
        for (Thread thread : threads(group)) {
            for (int i = 0; i < 20 && thread.getState() == Thread.State.RUNNABLE; i++) thread.join(5);
        }
        if (busy(group) != null || run.waits % 2 == 1) throw Link.halt();
        leftovers += group.activeCount();
        if (leftovers > MAX_LEFTOVER_THREADS) throw Link.halt();
    }

    private static Thread busy(ThreadGroup group) {
        for (Thread thread : threads(group)) {
            if (thread.getState() == Thread.State.RUNNABLE) return thread;
        }
        return null;
    }

    @SuppressWarnings("deprecation")
    private static long cpuTime(ThreadGroup group) {
        long total = 0;
        for (Thread thread : threads(group)) {
            total += Math.max(ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId()), 0);
        }
        return total;
    }
}
