package _croupier;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One load of the program: its classes by their simple names, whatever their package or outer class. */
final class Classes {
    private static final List<String> LIBRARY = List.of("java.lang.", "java.util.", "java.math.", "java.time.");

    private final Program program;
    private final String entry;
    private final List<?> supplied;
    private final ClassLoader loader;
    private final Map<String, Class<?>> found = new HashMap<>();
    private List<Method> functions;

    Classes(Program program, String entry, List<?> supplied) {
        this.program = program;
        this.entry = entry;
        this.supplied = supplied;
        loader = program.newLoader();
    }

    Classes reloaded() {
        return new Classes(program, entry, supplied);
    }

    static boolean isOwn(Class<?> kind) {
        return kind.getClassLoader() != null && !kind.isArray() && kind.getClassLoader() != Classes.class.getClassLoader();
    }

    /** Null if the program has none. Of two, the less deeply nested. */
    Class<?> named(String name) {
        if (!found.containsKey(name)) {
            String best = null;
            for (String full : program.files.keySet()) {
                if (simple(full).equals(name) && (best == null || full.length() < best.length())) best = full;
            }
            found.put(name, best == null ? null : load(best));
        }
        return found.get(name);
    }

    static Class<?> ofLibrary(String name) {
        for (String home : LIBRARY) {
            try {
                return Class.forName(home + name);
            } catch (ClassNotFoundException | LinkageError elsewhere) {
                continue;
            }
        }
        return null;
    }

    List<Object> names() {
        List<Object> names = new ArrayList<>();
        for (String full : program.files.keySet()) names.add(simple(full));
        return names;
    }

    /** The methods that can be called by their name alone, the entry's first. */
    List<Method> functions() {
        if (functions != null) return functions;
        functions = new ArrayList<>();
        for (var file : program.files.entrySet()) {
            if (supplied.contains(file.getValue())) continue;
            for (Method method : load(file.getKey()).getDeclaredMethods()) {
                if (!method.isSynthetic()) functions.add(file.getValue().equals(entry) ? 0 : functions.size(), method);
            }
        }
        return functions;
    }

    /** If not, a fresh load would be no different from this one. */
    boolean keepsState() {
        for (String full : program.files.keySet()) {
            for (Field field : load(full).getDeclaredFields()) {
                boolean isPlain = field.getType().isPrimitive() || field.getType() == String.class;
                boolean isConstant = isPlain && Modifier.isFinal(field.getModifiers());
                if (Modifier.isStatic(field.getModifiers()) && !isConstant && !field.isSynthetic()) return true;
            }
        }
        return false;
    }

    /** Those that the program declares for this class and its parents, static or not. */
    static List<Field> fields(Class<?> kind) {
        List<Field> fields = new ArrayList<>();
        for (; kind != null && isOwn(kind); kind = kind.getSuperclass()) {
            for (Field field : kind.getDeclaredFields()) {
                if (field.isSynthetic() || field.getName().startsWith("_croupier")) continue;
                field.setAccessible(true);
                fields.add(field);
            }
        }
        return fields;
    }

    private Class<?> load(String full) {
        try {
            return loader.loadClass(full);
        } catch (ClassNotFoundException compiledJustNow) {
            throw new IllegalStateException(compiledJustNow);
        }
    }

    private static String simple(String full) {
        return full.substring(Math.max(full.lastIndexOf('.'), full.lastIndexOf('$')) + 1);
    }
}
