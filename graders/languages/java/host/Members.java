package _croupier;

import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds a function, a constructor, a method or a field, or says how the program's differs from the one wanted. */
final class Members {
    static final String CONSTRUCTOR = "__init__";

    private static final ClassValue<Map<String, List<Method>>> METHODS = new ClassValue<>() {
        @Override
        protected Map<String, List<Method>> computeValue(Class<?> kind) {
            return methodsOf(kind);
        }
    };

    /** The solution's, by `function` or `Class.member`. */
    private final Map<?, ?> signatures;

    Members(Map<?, ?> signatures) {
        this.signatures = signatures;
    }

    boolean isWanted(String kind) {
        return signatures.containsKey(kind + "." + CONSTRUCTOR);
    }

    Call function(Classes classes, String name, List<Object> given) {
        List<Method> overloads = new ArrayList<>();
        for (Method method : classes.functions()) {
            if (method.getName().equals(name)) overloads.add(method);
        }
        Call call = Call.best(overloads, null, given);
        if (call != null) return call;
        if (!overloads.isEmpty()) throw refusal(name, given, overloads, Set.of());
        List<Object> names = classes.names();
        for (Method method : classes.functions()) names.add(method.getName());
        throw Refusal.missing(name, names);
    }

    Call constructor(Class<?> kind, List<Object> given) {
        boolean isAbstract = Modifier.isAbstract(kind.getModifiers());
        List<Executable> overloads = List.of(Classes.isOwn(kind) ? kind.getDeclaredConstructors() : kind.getConstructors());
        return chosen(kind.getSimpleName() + "." + CONSTRUCTOR, isAbstract ? List.of() : overloads, null, given, Set.of());
    }

    /** With no target, a static one. */
    Call method(Class<?> kind, Object target, String name, List<Object> given) {
        Map<String, List<Method>> methods = METHODS.get(kind);
        return chosen(kind.getSimpleName() + "." + name, methods.getOrDefault(name, List.of()), target, given, methods.keySet());
    }

    static boolean hasMethod(Class<?> kind, String name) {
        List<Method> overloads = METHODS.get(kind).get(name);
        return overloads != null && overloads.get(0).getDeclaringClass() != Object.class;
    }

    /** As a step names it: a method, `.field`, `field=`, or `.` for the object itself. */
    Object use(Object target, String member, List<Object> given) throws ReflectiveOperationException {
        if (member.equals(".")) return target;
        if (target == null) throw new NullPointerException(member + " is used on null");
        if (member.startsWith(".")) return read(target.getClass(), target, member.substring(1));
        if (member.endsWith("=")) return write(target.getClass(), target, member.substring(0, member.length() - 1), given.get(0));
        if (member.equals("hashCode") && given.size() == 1) return hashesAlike(target, given.get(0));
        return signOnly(member, method(target.getClass(), target, member, given).make());
    }

    /** Any hash is right, as long as equal objects share it. */
    private boolean hashesAlike(Object one, Object other) throws ReflectiveOperationException {
        Object hash = method(one.getClass(), one, "hashCode", List.of()).make();
        return !one.equals(other) || hash.equals(other.hashCode());
    }

    /** A comparison promises nothing more. */
    static Object signOnly(String member, Object result) {
        boolean isComparison = member.equals("compareTo") || member.equals("compare");
        return isComparison && result instanceof Integer number ? (Object) Integer.signum(number) : result;
    }

    Object read(Class<?> kind, Object target, String name) throws ReflectiveOperationException {
        if (name.equals("length") && kind.isArray()) return Array.getLength(target);
        if (name.equals("length") && target instanceof List<?> literal) return literal.size();
        return field(kind, name).get(target);
    }

    Object write(Class<?> kind, Object target, String name, Object value) throws ReflectiveOperationException {
        Field field = field(kind, name);
        try {
            field.set(target, Values.fit(value, field.getGenericType()));
        } catch (Values.Misfit misfit) {
            throw Refusal.signature(kind.getSimpleName() + "." + name, "", List.of(header(field)));
        }
        return null;
    }

    private Field field(Class<?> kind, String name) throws NoSuchFieldException {
        if (!Classes.isOwn(kind)) return kind.getField(name);
        List<Object> names = new ArrayList<>();
        for (Field field : Classes.fields(kind)) {
            // Only the solution is sent no signatures, and its examples may read what they like.
            boolean isOpen = !Modifier.isPrivate(field.getModifiers()) || signatures.isEmpty() || kind.isRecord();
            if (field.getName().equals(name) && isOpen) return field;
            if (field.getName().equals(name)) throw Refusal.signature(kind.getSimpleName() + "." + name, "", List.of("private " + header(field)));
            names.add(field.getName());
        }
        throw Refusal.signature(kind.getSimpleName() + "." + name, "", names);
    }

    private static String header(Field field) {
        return field.getType().getSimpleName() + " " + field.getName();
    }

    private Call chosen(String name, List<? extends Executable> overloads, Object target, List<Object> given, Set<String> others) {
        Map<?, ?> wanted = wanted(name, given);
        List<Executable> open = new ArrayList<>();
        for (Executable code : overloads) {
            if (wanted == null || canStandFor(code, wanted)) open.add(code);
        }
        Call call = Call.best(open, target, given);
        if (call == null) throw refusal(name, given, overloads, others);
        return call;
    }

    /** Other types will do wherever they take the same values, but `equals(Point)` is not `equals(Object)`. */
    private static boolean canStandFor(Executable code, Map<?, ?> wanted) {
        if (Modifier.isPrivate(code.getModifiers()) || code.getDeclaringClass() == Object.class) return false;
        if (!(code instanceof Method method)) return true;
        if (method.getReturnType() == void.class && !wanted.get("result").equals("void")) return false;
        boolean overrides = method.getName().equals("equals") && types(wanted).equals(List.of("Object"));
        return !overrides || List.of(method.getParameterTypes()).equals(List.of(Object.class));
    }

    /** Of the solution's overloads, the one that most nearly names the types of these values. */
    private Map<?, ?> wanted(String name, List<Object> given) {
        Map<?, ?> best = null;
        int most = -1;
        for (Object signature : signatures.get(name) instanceof List<?> overloads ? overloads : List.of()) {
            List<String> types = types((Map<?, ?>) signature);
            int agreeing = types.size() == given.size() ? 0 : -1;
            for (int i = 0; agreeing >= 0 && i < types.size(); i++) agreeing += Values.suggests(given.get(i), types.get(i)) ? 1 : 0;
            if (agreeing > most) {
                best = (Map<?, ?>) signature;
                most = agreeing;
            }
        }
        return best;
    }

    private static List<String> types(Map<?, ?> signature) {
        List<String> types = new ArrayList<>();
        for (Object type : (List<?>) signature.get("types")) types.add((String) type);
        return types;
    }

    private Refusal refusal(String name, List<Object> given, List<? extends Executable> overloads, Set<String> others) {
        Set<Object> found = new java.util.TreeSet<>();
        for (Executable code : overloads) {
            if (code.getDeclaringClass() != Object.class) found.add(Call.header(code));
        }
        if (found.isEmpty()) {
            found.addAll(others);
            found.removeAll(METHODS.get(Object.class).keySet());
        }
        Map<?, ?> wanted = wanted(name, given);
        String own = name.endsWith(CONSTRUCTOR) ? name.substring(0, name.indexOf('.')) : name.substring(name.indexOf('.') + 1);
        String header = wanted == null ? "" : wanted.get("result") + " " + own + "(" + String.join(", ", types(wanted)) + ")";
        return Refusal.signature(name, header.strip(), new ArrayList<>(found));
    }

    /** By name, an override before what it overrides. A class that the library hides is used through its interfaces. */
    private static Map<String, List<Method>> methodsOf(Class<?> kind) {
        Map<String, List<Method>> methods = new HashMap<>();
        Set<Object> seen = new HashSet<>();
        for (Class<?> type : ancestry(kind)) {
            boolean isOwn = Classes.isOwn(type);
            if (!isOwn && !(Modifier.isPublic(type.getModifiers()) && type.getModule().isExported(type.getPackageName()))) continue;
            for (Method method : isOwn ? type.getDeclaredMethods() : type.getMethods()) {
                boolean isHidden = isOwn ? method.isSynthetic() || Hashes.isAdded(method) : !Modifier.isPublic(method.getDeclaringClass().getModifiers());
                if (isHidden || !seen.add(List.of(method.getName(), List.of(method.getParameterTypes())))) continue;
                // An interface's method that a bridge implements takes any object, only to cast it.
                if (Modifier.isAbstract(method.getModifiers()) && Classes.isOwn(kind)) continue;
                methods.putIfAbsent(method.getName(), new ArrayList<>());
                methods.get(method.getName()).add(method);
            }
        }
        return methods;
    }

    /** The class, its parents, and then their interfaces. */
    static Set<Class<?>> ancestry(Class<?> kind) {
        List<Class<?>> types = new ArrayList<>();
        for (Class<?> type = kind; type != null; type = type.getSuperclass()) types.add(type);
        for (int i = 0; i < types.size(); i++) types.addAll(List.of(types.get(i).getInterfaces()));
        return new LinkedHashSet<>(types);
    }
}
