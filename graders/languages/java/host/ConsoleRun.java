package _croupier;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs main, telling the grader each time that the program waits for input. */
final class ConsoleRun extends Run {
    private static final int MAX_READS_AT_THE_END = 200;

    /** A line that has already printed without end gets this share of the limit, between two reads. */
    private static final int FLOOD_SHARE = 32;

    private final String entry;
    private final Folder folder;
    private final String[] arguments;
    private final boolean tellsSites;
    private final boolean traces;
    private final boolean holdsBack;
    private final List<Object> given = new ArrayList<>();
    private List<Object> printer;
    private long printed, sinceLook;
    private int readsAtTheEnd;

    ConsoleRun(Program program, Map<?, ?> request, String entry, Folder folder) {
        super(program, request);
        this.entry = entry;
        this.folder = folder;
        arguments = ((List<?>) request.get("arguments")).toArray(new String[0]);
        tellsSites = Boolean.TRUE.equals(request.get("sites"));
        traces = Boolean.TRUE.equals(request.get("trace"));
        holdsBack = Boolean.TRUE.equals(request.get("holds_back"));
        if (Boolean.TRUE.equals(request.get("forced"))) draws = new Draws(this, null);
        else if (request.get("draws") instanceof List<?> given) draws = new Draws(this, given);
        steps.allow(request.get("steps"), request.get("brief"), request.get("endless"));
    }

    @Override
    void play() {
        if (program.error != null) {
            finish("crashed", "error", program.error);
            return;
        }
        connect();
        given.addAll(List.of(arguments));
        begin(given);
        try {
            callMain();
            // Like a real JVM, wait for the program's other threads.
            for (Thread other : Watchdog.threads(Thread.currentThread().getThreadGroup())) {
                if (other != Thread.currentThread() && !other.isDaemon()) other.join();
            }
            end("exited");
        } catch (Throwable error) {
            crash(error);
        }
    }

    void crash(Throwable error) {
        if (!over) end("crashed", "error", describe(error));
    }

    synchronized void end(String event, Object... fields) {
        if (over) return;
        Map<String, Object> told = soFar(fields);
        if (!event.equals("stopped")) told.putAll(folder.changes());
        Link.mark(token, event, told, true);
        over = true;
    }

    Object await(String event, Map<String, Object> told) {
        unwindIfOver();
        told.put("site", tellsSites ? here() : List.of());
        // While lines have been typed ahead, the grader need not hear at once.
        Link.mark(token, event, told, !(holdsBack && Link.hasMessage()));
        return receive();
    }

    void note(String event, Map<String, Object> told) {
        unwindIfOver();
        told.put("site", tellsSites ? here() : List.of());
        Link.mark(token, event, told, false);
    }

    private Map<String, Object> soFar(Object... fields) {
        Map<String, Object> told = Json.object(fields);
        told.putAll(Json.object("called", new ArrayList<>(called), "steps", steps.used()));
        if (traces) told.put("reached", program.reachedLines());
        return told;
    }

    /** The grader answers with a line, or ends the input: false this once, true for good. */
    @Override
    String ask() {
        if (readsAtTheEnd > 0) {
            if (++readsAtTheEnd > MAX_READS_AT_THE_END) stop("eof", here());
            return null;
        }
        Object answer = await("waiting", soFar());
        given.add(answer);
        sinceLook = 0;
        if (Boolean.TRUE.equals(answer)) readsAtTheEnd = 1;
        return answer instanceof String line ? line : null;
    }

    @Override
    void show(byte[] data, int start, int length) {
        printed += length;
        if (printed > outputLimit) stop("output", here());
        if ((sinceLook += length) > outputLimit / FLOOD_SHARE) {
            sinceLook = 0;
            if (steps.isEndless(here())) stop("output", here());
        }
        if (traces && !here().equals(printer)) Link.mark(token, "printing", Json.object("stack", printer = here()), false);
        Link.write(data, start, length, false);
    }

    @Override
    void exit(int status) {
        end("exited", "status", status);
        unwindIfOver();
    }

    @Override
    void stop(String limit, List<Object> places) {
        end("stopped", "limit", limit, "places", places);
        unwindIfOver();
    }

    private void callMain() throws ReflectiveOperationException {
        ClassLoader loader = program.newLoader();
        Method main = null;
        for (var found : program.files.entrySet()) {
            if (!found.getValue().equals(entry)) continue;
            for (Method method : loader.loadClass(found.getKey()).getDeclaredMethods()) {
                List<Class<?>> types = List.of(method.getParameterTypes());
                boolean fits = types.equals(List.of(String[].class)) || (types.isEmpty() && main == null);
                if (method.getName().equals("main") && fits) main = method;
            }
        }
        if (main == null) {
            finish("crashed", "error", Json.object("kind", "missing", "name", "main"));
            return;
        }
        new Call(main, null, main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments}).make();
    }
}
