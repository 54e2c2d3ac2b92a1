package _croupier;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Flushable;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.Charset;

/** Stands in for java.io.Console, which a JVM without a terminal lacks, and which cannot be extended. */
public final class Console implements Flushable {
    private static final Console SHARED = new Console();

    private Console() {}

    public static Console get() {
        return SHARED;
    }

    public String readLine() {
        return IO.readln();
    }

    public String readLine(String format, Object... values) {
        return format(format, values).readLine();
    }

    public char[] readPassword() {
        String line = readLine();
        return line == null ? null : line.toCharArray();
    }

    public char[] readPassword(String format, Object... values) {
        return format(format, values).readPassword();
    }

    public Console format(String format, Object... values) {
        System.out.format(format, values);
        return this;
    }

    public Console printf(String format, Object... values) {
        return format(format, values);
    }

    public PrintWriter writer() {
        return new PrintWriter(new Writer() {
            @Override
            public void write(char[] text, int start, int length) {
                System.out.print(new String(text, start, length));
            }

            @Override
            public void flush() {}

            @Override
            public void close() {}
        });
    }

    /** Closing a console's reader does nothing. */
    public Reader reader() {
        return new InputStreamReader(System.in, UTF_8) {
            @Override
            public void close() {}
        };
    }

    public Charset charset() {
        return UTF_8;
    }

    @Override
    public void flush() {}
}
