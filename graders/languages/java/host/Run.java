package _croupier;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** One run of the program, on threads and streams of its own. */
abstract class Run implements Runnable {
    private static final InheritableThreadLocal<Run> CURRENT = new InheritableThreadLocal<>();

    final Set<String> called = ConcurrentHashMap.newKeySet();
    final Steps steps = new Steps(this);
    final Random entropy = new Random(0);
    final Program program;
    final String token;
    final long outputLimit;
    volatile double cpuLimit;
    volatile boolean over;
    boolean hasReadClosedInput;

    /** Null when chance is left to the fixed seed. */
    Draws draws;

    /** Null unless the grader is learning from an example. */
    Spy spy;

    /** What the program is working on. Only its text is looked at, for its size. */
    Object input = "";

    /** On the virtual clock, in milliseconds. */
    long elapsed;

    /** Counts up each time that the allowance of CPU time starts again. */
    volatile int renewals;

    /** Counts up as each wait for the grader starts and ends, so it is odd while one lasts. */
    volatile int waits;

    /** Unwinds the student's code once its run is over. */
    static final class Unwind extends Error {
        private static final long serialVersionUID = 1;
        final String reason;
        final transient List<Object> places;

        Unwind(String reason) {
            this(reason, null);
        }

        Unwind(String reason, List<Object> places) {
            this.reason = reason;
            this.places = places;
        }
    }

    Run(Program program, Map<?, ?> request) {
        this.program = program;
        token = (String) request.get("token");
        outputLimit = (Long) request.get("output");
        cpuLimit = request.get("cpu") instanceof Number seconds ? seconds.doubleValue() : 60;
    }

    static Run current() {
        // A pool's threads inherit nothing.
        return CURRENT.get() == null ? Host.running : CURRENT.get();
    }

    /** The next line typed, or null at the end of the input. */
    abstract String ask();

    abstract void show(byte[] data, int start, int length);

    abstract void exit(int status);

    /** Never returns. */
    abstract void stop(String limit, List<Object> places);

    abstract void play();

    @Override
    public void run() {
        CURRENT.set(this);
        program.resetLines();
        try {
            play();
        } catch (Unwind ended) {
            // Whoever threw it has told the grader.
        }
    }

    /** The grader ends a run by sending null. */
    Object receive() {
        unwindIfOver();
        waits++;
        Object message = Link.receive();
        over |= message == null;
        waits++;
        unwindIfOver();
        return message;
    }

    void unwindIfOver() {
        if (over) throw new Unwind("over");
    }

    synchronized void finish(String event, Object... fields) {
        if (!over) Link.send(token, event, fields);
        over = true;
    }

    List<Object> here() {
        return program.places(new Throwable().getStackTrace());
    }

    Map<String, Object> describe(Throwable error) {
        while (error.getCause() != null
                && (error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError)) {
            error = error.getCause();
        }
        List<Object> places = program.places(error.getStackTrace());
        if (error instanceof Unwind unwind) return Json.object("kind", unwind.reason, "places", unwind.places == null ? places : unwind.places);
        String message = error.getMessage() == null ? "" : error.getMessage().strip();
        message = message.substring(0, Math.min(message.length(), 500));
        // A Scanner keeps the cause to itself.
        if (hasReadClosedInput && error instanceof NoSuchElementException) message = "System.in is closed";
        String limit = message.contains("File too large") ? "file" : message.contains("No space left") ? "disk" : null;
        if (error instanceof OutOfMemoryError) limit = message.contains("native thread") ? "processes" : "memory";
        List<String> kinds = new ArrayList<>();
        for (Class<?> kind = error.getClass(); kind != Object.class; kind = kind.getSuperclass()) {
            if (!kind.isAnonymousClass()) kinds.add(kind.getSimpleName());
        }
        return Json.object("kind", kinds.remove(0), "bases", kinds, "message", message, "places", places, "limit", limit);
    }

    /** A run or a call starts, on this input, as if nothing had come before. */
    void begin(Object input) {
        this.input = input;
        Keyboard.isClosed = hasReadClosedInput = false;
        Hashes.restart();
    }

    void connect() {
        Keyboard.line = new ByteArrayInputStream(new byte[0]);
        begin("");
        System.setIn(new Keyboard());
        System.setOut(new PrintStream(new Screen(), false, UTF_8));
        System.setErr(new PrintStream(new Screen(), false, UTF_8));
    }

    /**
     * Hands over one line per read, so that every line read is a line asked for.
     *
     * <p>It serves whichever run reads it: java.lang.IO keeps the first one that it is given.
     */
    private static final class Keyboard extends InputStream {
        static ByteArrayInputStream line;
        static boolean isClosed;

        @Override
        public int read() throws IOException {
            return filled().read();
        }

        @Override
        public int read(byte[] buffer, int start, int length) throws IOException {
            return length == 0 ? 0 : filled().read(buffer, start, length);
        }

        @Override
        public int available() {
            return line.available();
        }

        @Override
        public void close() {
            isClosed = true;
        }

        private ByteArrayInputStream filled() throws IOException {
            current().unwindIfOver();
            if (isClosed) {
                current().hasReadClosedInput = true;
                throw new IOException("Stream closed");
            }
            if (line.available() == 0) {
                String typed = current().ask();
                if (typed != null) line = new ByteArrayInputStream((typed + "\n").getBytes(UTF_8));
            }
            return line;
        }
    }

    private final class Screen extends OutputStream {
        @Override
        public void write(int one) {
            write(new byte[] {(byte) one}, 0, 1);
        }

        @Override
        public void write(byte[] data, int start, int length) {
            unwindIfStray();
            show(data, start, length);
        }
    }

    /** A thread left by an earlier run must not touch this one's streams. */
    private void unwindIfStray() {
        unwindIfOver();
        current().unwindIfOver();
    }
}
