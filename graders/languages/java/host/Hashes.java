package _croupier;

import java.lang.reflect.Field;
import java.lang.reflect.Method;

/** Makes sets and maps keep the same order in every run, which a JVM takes care not to do. */
public final class Hashes {
    private static long count;

    private Hashes() {}

    /** From the order in which a call or a run first hashes its objects, scattered as in Python's host. */
    public static synchronized int next() {
        return (int) (++count * 0x9E3779B1L >> 12) & 0x3FFFFFFF;
    }

    /** Whether it is a hashCode that the rewriter added, and the program did not write. */
    static boolean isAdded(Method method) {
        if (!method.getName().equals("hashCode")) return false;
        for (Field field : method.getDeclaringClass().getDeclaredFields()) {
            if (field.getName().equals("_croupier_hash")) return true;
        }
        return false;
    }

    static synchronized void restart() {
        count = 0;
    }

    static sun.misc.Unsafe unsafe() throws ReflectiveOperationException {
        Field instance = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        return (sun.misc.Unsafe) instance.get(null);
    }

    /** Set.of and Map.of take their order from the time at which the JVM started. */
    static void fixSalt() {
        try {
            sun.misc.Unsafe unsafe = unsafe();
            Class<?> collections = Class.forName("java.util.ImmutableCollections");
            Field salt = collections.getDeclaredField("SALT32L");
            Field reverse = collections.getDeclaredField("REVERSE");
            unsafe.putLong(unsafe.staticFieldBase(salt), unsafe.staticFieldOffset(salt), 0x9E3779B1L);
            unsafe.putBoolean(unsafe.staticFieldBase(reverse), unsafe.staticFieldOffset(reverse), false);
        } catch (ReflectiveOperationException | UnsupportedOperationException otherJvm) {
            // Programs still run.
        }
    }
}
