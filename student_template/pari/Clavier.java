import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.NoSuchElementException;

/**
 * La lecture au clavier, fournie. Les formes en Ln jettent aussi le reste de la ligne.
 * The supplied keyboard reader. The Ln forms also drop the rest of the line.
 */
public class Clavier {
    /** Un caractère, fin de ligne comprise. / One character, which may be a line end. */
    public static char lireChar() {
        try {
            int code = System.in.read();
            if (code < 0) {
                throw new NoSuchElementException("plus rien à lire / nothing left to read");
            }
            return code == '\r' ? lireChar() : (char) code;
        } catch (IOException erreur) {
            throw new UncheckedIOException(erreur);
        }
    }

    /** Le début de la prochaine ligne non vide. / The start of the next line that is not empty. */
    public static char lireCharLn() {
        String ligne = lireString();
        return ligne.isEmpty() ? lireCharLn() : ligne.charAt(0);
    }

    /** Le reste de la ligne. / The rest of the line. */
    public static String lireString() {
        StringBuilder ligne = new StringBuilder();
        for (char lu = lireChar(); lu != '\n'; lu = lireChar()) {
            ligne.append(lu);
        }
        return ligne.toString();
    }

    public static void lireFinLigne() {
        lireString();
    }

    /** Oublie ce qui a été tapé sans être lu. / Forgets what was typed and not read. */
    public static void viderTampon() {
        try {
            System.in.readNBytes(System.in.available());
        } catch (IOException erreur) {
            throw new UncheckedIOException(erreur);
        }
    }

    public static byte lireByte() {
        return Byte.parseByte(mot(false));
    }

    public static byte lireByteLn() {
        return Byte.parseByte(mot(true));
    }

    public static short lireShort() {
        return Short.parseShort(mot(false));
    }

    public static short lireShortLn() {
        return Short.parseShort(mot(true));
    }

    public static int lireInt() {
        return Integer.parseInt(mot(false));
    }

    public static int lireIntLn() {
        return Integer.parseInt(mot(true));
    }

    public static long lireLong() {
        return Long.parseLong(mot(false));
    }

    public static long lireLongLn() {
        return Long.parseLong(mot(true));
    }

    public static float lireFloat() {
        return Float.parseFloat(mot(false));
    }

    public static float lireFloatLn() {
        return Float.parseFloat(mot(true));
    }

    public static double lireDouble() {
        return Double.parseDouble(mot(false));
    }

    public static double lireDoubleLn() {
        return Double.parseDouble(mot(true));
    }

    private static String mot(boolean finirLaLigne) {
        StringBuilder mot = new StringBuilder();
        char lu = lireChar();
        for (; mot.isEmpty() || !Character.isWhitespace(lu); lu = lireChar()) {
            if (!Character.isWhitespace(lu)) {
                mot.append(lu);
            }
        }
        if (finirLaLigne && lu != '\n') {
            lireFinLigne();
        }
        return mot.toString();
    }
}
