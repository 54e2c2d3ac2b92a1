package croupier;

/** What the student's source is rewritten to call, in place of exiting and sleeping. */
public final class Hooks {
    private Hooks() {}

    public static void exit(int status) {
        Run.current().exit();
    }

    public static void sleep(Object... duration) throws InterruptedException {
        Run.current().unwindIfOver();
    }

    public static void enter(String method) {
        Run.current().called.add(method);
    }
}
