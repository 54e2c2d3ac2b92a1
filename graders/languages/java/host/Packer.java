package _croupier;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Copies values as plain data. The grader's graders.values.wire is the other end of this. */
class Packer {
    private static final int MAX_ITEMS = 20_000, MAX_DEPTH = 100, MAX_GENERATED = 200;
    private static final Members MEMBERS = new Members(Map.of());

    /** What to read of an object, by its class or for `*`: `{}.x`, `{}.size()`, or `{}.pop()...` until none is left. */
    private final Map<?, ?> looks;

    private final boolean readsPrivate;
    private final Set<Object> inside = Collections.newSetFromMap(new IdentityHashMap<>());
    private int room;

    Packer(Map<?, ?> looks, boolean readsPrivate) {
        this.looks = looks;
        this.readsPrivate = readsPrivate;
    }

    /** Equal for two objects that hold the same. */
    static Object state(Object value) {
        return new Packer(Map.of(), true).pack(value);
    }

    /** The same, with what a method may change outside its object. */
    static Object wholeState(Object value) throws IllegalAccessException {
        List<Object> shared = new ArrayList<>(List.of(Run.current().draws == null ? 0 : Run.current().draws.count));
        for (Field field : Classes.fields(value.getClass())) {
            if (Modifier.isStatic(field.getModifiers())) shared.add(field.get(null));
        }
        Object state = state(value);
        if (state instanceof Map<?, ?> object && object.get("fields") instanceof List<?> fields) {
            List<Object> all = new ArrayList<>(fields);
            all.add(List.of("static", state(shared)));
            return Json.object("instance", object.get("instance"), "fields", all);
        }
        return state;
    }

    Object pack(Object value) {
        room = MAX_ITEMS;
        inside.clear();
        try {
            return part(value);
        } catch (Values.Misfit tooLarge) {
            return Json.object("opaque", "<" + value.getClass().getSimpleName() + " \u2026>");
        }
    }

    private Object part(Object value) {
        if (--room < 0 || inside.size() > MAX_DEPTH) throw new Values.Misfit();
        if (value == null || value instanceof Boolean) return value;
        boolean isOwn = Classes.isOwn(value.getClass());
        if (!isOwn && (value instanceof CharSequence || value instanceof Character)) {
            if ((room -= value.toString().length() / 5) < 0) throw new Values.Misfit();
            return value.toString();
        }
        if (!isOwn && value instanceof Number number) return number(number);
        if (value instanceof Enum<?> constant) return constant(constant);
        if (!inside.add(value)) return Json.object("atom", "...");
        boolean isObject = isOwn && (readsPrivate || looks.containsKey(value.getClass().getSimpleName()) || !isContainer(value));
        Object packed = isObject ? object(value) : ofLibrary(value);
        inside.remove(value);
        return packed;
    }

    private static boolean isContainer(Object value) {
        return value instanceof Collection || value instanceof Map || value instanceof Iterator;
    }

    private static Object number(Number number) {
        if (number instanceof BigInteger big) return Json.object("int", big.toString(16));
        if (number instanceof BigDecimal decimal) return Json.object("decimal", decimal.toString());
        if (!(number instanceof Double || number instanceof Float)) return number.longValue();
        double real = Double.parseDouble(number.toString());
        return Double.isFinite(real) ? (Object) real : Json.object("float", number.toString());
    }

    Object constant(Enum<?> constant) {
        return Json.object("atom", constant.name());
    }

    Object ofLibrary(Object value) {
        if (value instanceof Map<?, ?> map) {
            List<Object> pairs = new ArrayList<>();
            for (var entry : map.entrySet()) pairs.add(new Object[] {entry.getKey(), entry.getValue()});
            return Json.object("dict", each(pairs));
        }
        if (value instanceof Set<?> set) return Json.object("set", each(set));
        if (value instanceof Collection<?> items) return each(items);
        if (value.getClass().isArray()) return each(Values.items(value));
        if (value instanceof Iterator<?> iterator && !readsPrivate && !(value instanceof java.util.Scanner)) return generated(iterator);
        if (value instanceof Optional<?> optional) {
            return Json.object("instance", "Optional", "fields", List.of(pair("{}.orElse(null)", optional.orElse(null))));
        }
        if (value.getClass().getPackageName().equals("java.time")) return Json.object("atom", value.toString());
        return Json.object("opaque", "<" + value.getClass().getSimpleName() + ">");
    }

    private Object generated(Iterator<?> iterator) {
        List<Object> items = new ArrayList<>();
        while (items.size() < MAX_GENERATED && iterator.hasNext()) items.add(iterator.next());
        return iterator.hasNext() ? Json.object("generator", each(items), "goes_on", true) : Json.object("generator", each(items));
    }

    private List<Object> each(Collection<?> items) {
        List<Object> packed = new ArrayList<>();
        for (Object item : items) packed.add(part(item));
        return packed;
    }

    Object object(Object value) {
        Class<?> kind = value.getClass();
        if (kind.isSynthetic()) return Json.object("opaque", "<lambda>");
        Object listed = readsPrivate ? null : looks.containsKey(kind.getSimpleName()) ? looks.get(kind.getSimpleName()) : looks.get("*");
        List<Object> fields = new ArrayList<>();
        for (Object look : listed instanceof List<?> given ? given : attributes(kind)) {
            try {
                fields.add(pair((String) look, read(value, ((String) look).substring("{}.".length()))));
            } catch (InvocationTargetException failed) {
                if (failed.getCause() instanceof Run.Unwind unwind) throw unwind;
                fields.add(List.of(look, Json.object("atom", "<" + failed.getCause().getClass().getSimpleName() + ">")));
            } catch (Refusal | ReflectiveOperationException absent) {
                // Without it, the grader knows that it cannot tell.
            }
        }
        return Json.object("instance", kind.getSimpleName(), "fields", fields);
    }

    private List<Object> pair(String look, Object value) {
        return java.util.Arrays.asList(look, part(value));
    }

    private List<String> attributes(Class<?> kind) {
        List<String> names = new ArrayList<>();
        for (Field field : Classes.fields(kind)) {
            if (Modifier.isStatic(field.getModifiers())) continue;
            boolean isHidden = (field.getModifiers() & (Modifier.PRIVATE | Modifier.PROTECTED)) != 0;
            if (readsPrivate || !isHidden) names.add("{}." + field.getName());
            else if (kind.isRecord()) names.add("{}." + field.getName() + "()");
        }
        return names;
    }

    private static Object read(Object value, String look) throws ReflectiveOperationException {
        if (look.endsWith("()...")) return drained(value, look.substring(0, look.length() - "()...".length()));
        return MEMBERS.use(value, look.endsWith("()") ? look.substring(0, look.length() - 2) : "." + look, List.of());
    }

    /** Up to where a copy of the object has nothing left to give. */
    private static List<Object> drained(Object value, String method) throws ReflectiveOperationException {
        Object copy = Copies.of(value);
        List<Object> items = new ArrayList<>();
        try {
            while (items.size() < MAX_GENERATED) {
                Object before = state(copy), item = MEMBERS.use(copy, method, List.of());
                if (state(copy).equals(before)) break;
                items.add(item);
            }
        } catch (InvocationTargetException empty) {
            if (empty.getCause() instanceof Run.Unwind unwind) throw unwind;
        }
        return items;
    }
}
