package _croupier;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOError;
import java.io.IOException;
import java.io.InputStreamReader;

/** Java 25's java.lang.IO, for the JDKs that lack it. */
public final class IO {
    private static BufferedReader keyboard;

    private IO() {}

    public static void print(Object value) {
        System.out.print(value);
    }

    public static void println(Object value) {
        System.out.println(value);
    }

    public static void println() {
        System.out.println();
    }

    public static String readln(String prompt) {
        print(prompt);
        return readln();
    }

    public static String readln() {
        if (keyboard == null) keyboard = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        try {
            return keyboard.readLine();
        } catch (IOException failed) {
            throw new IOError(failed);
        }
    }
}
