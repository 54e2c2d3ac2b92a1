package _croupier;

import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Java values as plain data, and back. The grader's graders.values.wire is the other end of this. */
final class Values {
    private static final int MAX_ITEMS = 20_000;
    private static final int MAX_DEPTH = 20;

    private int room = MAX_ITEMS;

    /** The value cannot be given as this type, or cannot cross at all. */
    static final class Misfit extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private Values() {}

    static Object pack(Object value) {
        try {
            return new Values().pack(value, 0);
        } catch (Misfit tooLarge) {
            return Json.object("opaque", "<" + value.getClass().getSimpleName() + " \u2026>");
        }
    }

    private Object pack(Object value, int depth) {
        if (--room < 0 || depth > MAX_DEPTH) throw new Misfit();
        if (value == null || value instanceof Boolean) return value;
        if (value instanceof CharSequence || value instanceof Character) {
            room -= value.toString().length() / 5;
            if (room < 0) throw new Misfit();
            return value.toString();
        }
        if (value instanceof BigInteger big) return Json.object("int", big.toString(16));
        if (value instanceof Double || value instanceof Float) {
            double number = Double.parseDouble(value.toString());
            return Double.isFinite(number) ? (Object) number : Json.object("float", value.toString());
        }
        if (value instanceof Number number && value.getClass().getName().startsWith("java.lang.")) return number;
        if (value instanceof Enum<?> constant) return Json.object("atom", constant.name());
        List<Object> items = new ArrayList<>();
        if (value instanceof Map<?, ?> map) {
            for (var entry : map.entrySet()) items.add(pack(new Object[] {entry.getKey(), entry.getValue()}, depth + 1));
            return Json.object("dict", items);
        }
        Object array = value instanceof Collection<?> collection ? collection.toArray() : value;
        if (!array.getClass().isArray()) return Json.object("opaque", "<" + value.getClass().getSimpleName() + ">");
        for (int i = 0; i < Array.getLength(array); i++) items.add(pack(Array.get(array, i), depth + 1));
        return value instanceof Set<?> ? Json.object("set", items) : items;
    }

    static Object unpack(Object value, Type type) {
        Class<?> raw = rawType(type);
        if (value == null && !raw.isPrimitive()) return null;
        if (value instanceof Long whole) {
            if ((raw == int.class || raw == Integer.class) && whole == whole.intValue()) return whole.intValue();
            if (raw == short.class || raw == Short.class) return whole.shortValue();
            if (raw == byte.class || raw == Byte.class) return whole.byteValue();
            if (raw == long.class || raw == Long.class) return whole;
            if (raw == Object.class) return whole.intValue();
        }
        if (value instanceof Number number) {
            if (raw == double.class || raw == Double.class) return number.doubleValue();
            if (raw == float.class || raw == Float.class) return number.floatValue();
        }
        if (value instanceof String text) {
            if (text.length() == 1 && (raw == char.class || raw == Character.class)) return text.charAt(0);
            if (raw == char[].class) return text.toCharArray();
        }
        if (value instanceof Map<?, ?> tagged && tagged.get("dict") instanceof List<?> pairs && Map.class.isAssignableFrom(raw)) {
            Map<Object, Object> map = new LinkedHashMap<>();
            for (Object pair : pairs) {
                map.put(unpack(((List<?>) pair).get(0), argument(type, 0)), unpack(((List<?>) pair).get(1), argument(type, 1)));
            }
            return fitting(map, raw);
        }
        if (value instanceof Map<?, ?> tagged) value = tagged.values().iterator().next();
        if (value instanceof List<?> items) return unpackItems(items, type, raw);
        return value instanceof Boolean && raw == boolean.class ? value : fitting(value, raw);
    }

    private static Object unpackItems(List<?> items, Type type, Class<?> raw) {
        if (raw.isArray()) {
            Type item = type instanceof GenericArrayType generic ? generic.getGenericComponentType() : raw.getComponentType();
            Object array = Array.newInstance(raw.getComponentType(), items.size());
            for (int i = 0; i < items.size(); i++) Array.set(array, i, unpack(items.get(i), item));
            return array;
        }
        Collection<Object> made = raw.isAssignableFrom(ArrayList.class) ? new ArrayList<>()
                : raw.isAssignableFrom(LinkedList.class) ? new LinkedList<>() : new LinkedHashSet<>();
        for (Object item : items) made.add(unpack(item, argument(type, 0)));
        return fitting(made, raw);
    }

    private static Object fitting(Object value, Class<?> raw) {
        if (!raw.isInstance(value)) throw new Misfit();
        return value;
    }

    private static Type argument(Type type, int index) {
        return type instanceof ParameterizedType generic ? generic.getActualTypeArguments()[index] : Object.class;
    }

    private static Class<?> rawType(Type type) {
        if (type instanceof ParameterizedType generic) return (Class<?>) generic.getRawType();
        if (type instanceof GenericArrayType array) return rawType(array.getGenericComponentType()).arrayType();
        return type instanceof Class<?> plain ? plain : Object.class;
    }
}
