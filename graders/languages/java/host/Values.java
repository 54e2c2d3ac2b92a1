package _croupier;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** Gives a value the type that a program declares: the grader's list may be an array, and its text a char. */
final class Values {
    private static final List<Class<?>> WIDENINGS = List.of(
            int.class, Integer.class, long.class, Long.class, double.class, Double.class, float.class, Float.class);
    private static final int FAR = 50;

    /** The value cannot be given as this type. */
    static final class Misfit extends RuntimeException {
        private static final long serialVersionUID = 1;

        Misfit() {
            super(null, null, false, false);
        }
    }

    private Values() {}

    /** The very same object, if it needs no change. */
    static Object fit(Object value, Type type) {
        if (type == int.class && value instanceof Integer) return value;
        Class<?> declared = rawType(type);
        if (value == null && !declared.isPrimitive()) return null;
        Class<?> raw = declared.isPrimitive() ? MethodType.methodType(declared).wrap().returnType() : declared;
        if (value == null || Classes.isOwn(value.getClass())) return fitting(value, raw);
        if (value instanceof Collection<?> items && raw != Object.class) return fitItems(items, type, raw);
        if (value instanceof Map<?, ?> map && raw != Object.class) return fitEntries(map, type, raw);
        if (raw.isInstance(value)) return value;
        if (value instanceof Number number) return fitNumber(number, raw);
        if (value instanceof Character letter && raw == String.class) return letter.toString();
        if (value instanceof String text && text.length() == 1 && raw == Character.class) return text.charAt(0);
        if (value instanceof String text && raw == char[].class) return text.toCharArray();
        if (value.getClass().isArray()) return fitItems(items(value), type, raw);
        throw new Misfit();
    }

    /** How far a value that fits is from this type. Of several overloads, the nearest is called. */
    static int distance(Object value, Class<?> type) {
        if (type == Object.class) return 2 * FAR;
        if (value instanceof Number && WIDENINGS.contains(type)) return WIDENINGS.indexOf(type);
        if (value == null || type.isPrimitive()) return 1;
        int steps = new ArrayList<>(Members.ancestry(value.getClass())).indexOf(type);
        return steps < 0 ? FAR : steps;
    }

    /** Whether a type, as a source writes it, is the usual one for such a value. */
    static boolean suggests(Object value, String type) {
        if (value instanceof Collection) return type.endsWith("]") || type.endsWith(">");
        if (value == null) return Character.isUpperCase(type.charAt(0));
        return value.getClass().getSimpleName().regionMatches(true, 0, type, 0, type.length());
    }

    static List<Object> items(Object array) {
        List<Object> items = new ArrayList<>();
        for (int i = 0; i < Array.getLength(array); i++) items.add(Array.get(array, i));
        return items;
    }

    /** As a literal would be typed. */
    static Object narrowed(long whole) {
        return whole == (int) whole ? (Object) (int) whole : (Object) whole;
    }

    private static Object fitNumber(Number number, Class<?> raw) {
        if (raw == Double.class) return number.doubleValue();
        if (raw == Float.class) return number.floatValue();
        if (number instanceof Double || number instanceof Float || number instanceof BigInteger) throw new Misfit();
        long whole = number.longValue();
        if (raw == Long.class) return whole;
        if (raw == Integer.class && whole == (int) whole) return (int) whole;
        if (raw == Short.class) return (short) whole;
        if (raw == Byte.class) return (byte) whole;
        return fitting(BigInteger.valueOf(whole), raw);
    }

    private static Object fitItems(Collection<?> items, Type type, Class<?> raw) {
        if (items.isEmpty() && Map.class.isAssignableFrom(raw)) return fitEntries(Map.of(), type, raw);
        Type wanted = type instanceof GenericArrayType generic ? generic.getGenericComponentType()
                : raw.isArray() ? raw.getComponentType() : argument(type, 0);
        List<Object> fitted = new ArrayList<>(items.size());
        boolean isSame = raw.isInstance(items);
        for (Object item : items) {
            fitted.add(fit(item, wanted));
            isSame &= fitted.get(fitted.size() - 1) == item;
        }
        if (isSame) return items;
        if (!raw.isArray()) return collection(fitted, raw);
        Object array = Array.newInstance(raw.getComponentType(), fitted.size());
        for (int i = 0; i < fitted.size(); i++) Array.set(array, i, fitted.get(i));
        return array;
    }

    private static Object collection(List<Object> items, Class<?> raw) {
        if (raw.isInstance(items)) return items;
        for (Collection<Object> made : List.of(
                new LinkedList<>(), new LinkedHashSet<>(), new java.util.Stack<>(), new ArrayDeque<>(), new TreeSet<>())) {
            if (!raw.isInstance(made)) continue;
            made.addAll(items);
            return made;
        }
        throw new Misfit();
    }

    private static Object fitEntries(Map<?, ?> entries, Type type, Class<?> raw) {
        Map<Object, Object> map = raw.isAssignableFrom(LinkedHashMap.class) ? new LinkedHashMap<>() : new TreeMap<>();
        boolean isSame = raw.isInstance(entries) && entries != Map.of();
        for (var entry : entries.entrySet()) {
            Object key = fit(entry.getKey(), argument(type, 0)), value = fit(entry.getValue(), argument(type, 1));
            isSame &= key == entry.getKey() && value == entry.getValue();
            map.put(key, value);
        }
        return isSame ? entries : fitting(map, raw);
    }

    private static Object fitting(Object value, Class<?> raw) {
        if (!raw.isInstance(value)) throw new Misfit();
        return value;
    }

    private static Type argument(Type type, int index) {
        Type[] arguments = type instanceof ParameterizedType generic ? generic.getActualTypeArguments() : new Type[0];
        return index < arguments.length ? arguments[index] : Object.class;
    }

    private static Class<?> rawType(Type type) {
        if (type instanceof ParameterizedType generic) return (Class<?>) generic.getRawType();
        if (type instanceof GenericArrayType array) return rawType(array.getGenericComponentType()).arrayType();
        if (type instanceof TypeVariable<?> variable) return rawType(variable.getBounds()[0]);
        if (type instanceof WildcardType wildcard) return rawType(wildcard.getUpperBounds()[0]);
        return (Class<?>) type;
    }
}
