package _croupier;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.Map;

/** The line to the grader: JSON lines in; the program's output, with marked events, out. */
final class Link {
    private static final BufferedReader IN =
            new BufferedReader(new InputStreamReader(new FileInputStream(FileDescriptor.in), UTF_8));
    private static final OutputStream OUT =
            new BufferedOutputStream(new FileOutputStream(FileDescriptor.out));

    private Link() {}

    static Object receive() {
        try {
            String line = IN.readLine();
            if (line != null) return Json.read(line);
            // A plain exit, which unlike a halt writes the class archive when one is asked for.
            System.exit(0);
        } catch (IOException closed) {
            // The grader is gone.
        }
        throw halt();
    }

    static boolean hasMessage() {
        try {
            return IN.ready();
        } catch (IOException closed) {
            throw halt();
        }
    }

    static void write(byte[] data, int start, int length, boolean flush) {
        try {
            OUT.write(data, start, length);
            if (flush) OUT.flush();
        } catch (IOException closed) {
            throw halt();
        }
    }

    static void send(String token, String event, Object... fields) {
        mark(token, event, Json.object(fields), true);
    }

    static void mark(String token, String event, Map<String, Object> fields, boolean flush) {
        Map<String, Object> message = Json.object("event", event);
        message.putAll(fields);
        StringBuilder line = new StringBuilder("\0").append(token);
        Json.write(message, line);
        byte[] data = line.append('\n').toString().getBytes(UTF_8);
        write(data, 0, data.length, flush);
    }

    static Error halt() {
        Runtime.getRuntime().halt(0);
        return new AssertionError();
    }
}
