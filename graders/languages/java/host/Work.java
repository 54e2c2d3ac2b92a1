package _croupier;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Counts the items that the library goes through for a program, while its work is measured. */
public final class Work {
    /** These often stop at the first item, so only the solution is charged for them. */
    private static final Set<String> DOUBTFUL = Set.of("equals", "matches", "trim", "strip");

    private static final Map<String, Long> charges = new HashMap<>();
    private static boolean isOn, isAtMost;
    private static long total, limit, streamed;

    private Work() {}

    /** The work of a call up to the request's limit, and the method of the library that did most of it. */
    static List<Object> measure(Call call, Steps steps, Map<?, ?> request) throws ReflectiveOperationException {
        limit = (Long) request.get("limit");
        isAtMost = Boolean.TRUE.equals(request.get("at_most"));
        total = streamed = 0;
        charges.clear();
        steps.allowOnly(limit);
        isOn = true;
        try {
            Object result = call.make();
            boolean isFresh = java.util.Arrays.stream(call.arguments()).noneMatch(argument -> argument == result);
            if (isAtMost && isFresh) total += size(result);
        } catch (java.lang.reflect.InvocationTargetException error) {
            if (!(error.getCause() instanceof Run.Unwind unwind && unwind.reason.equals("steps"))) throw error;
        } finally {
            isOn = false;
        }
        long all = total + steps.used();
        String most = charges.keySet().stream().filter(name -> 2 * charges.get(name) > all).findAny().orElse("");
        return List.of(Math.min(all, limit), most);
    }

    /** The object of a method. Java would name this very call in its message about a null. */
    public static <T> T on(String method, String variable, T value) {
        if (value != null) return of(method, value);
        String what = variable.isEmpty() ? "its object" : '"' + variable + '"';
        throw new NullPointerException("Cannot invoke \"" + method + "()\" because " + what + " is null");
    }

    /** A primitive must not be boxed on the way, or `c.equals('a')` would compile. */
    public static double on(String method, String variable, double value) {
        return value;
    }

    public static boolean on(String method, String variable, boolean value) {
        return value;
    }

    public static <T> T of(String method, T value) {
        if (isOn && (isAtMost || !DOUBTFUL.contains(method))) charge(method, cost(method, value));
        return value;
    }

    /** A stream's items are counted as they pass. */
    @SuppressWarnings("unchecked")
    public static <T> T flowing(String method, T stream) {
        if (!isOn) return stream;
        Runnable count = method.equals("sorted") ? () -> charge(method, bits(streamed)) : () -> charge(method, Math.min(++streamed, 1));
        if (stream instanceof IntStream items) return (T) items.peek(item -> count.run());
        if (stream instanceof LongStream items) return (T) items.peek(item -> count.run());
        return stream instanceof Stream<?> items ? (T) items.peek(item -> count.run()) : stream;
    }

    public static int copied(int length) {
        if (isOn) charge("arraycopy", length);
        return length;
    }

    public static double exponent(double power) {
        if (isOn && isAtMost) charge("pow", bits((long) Math.abs(power)));
        return power;
    }

    private static long cost(String method, Object value) {
        long size = size(value);
        return switch (method) {
            case "sort", "TreeSet" -> size * bits(Math.max(size - 1, 1));
            case "binarySearch" -> bits(size);
            case "contains" -> value instanceof Set ? 0 : size;
            case "add", "remove" -> value instanceof ArrayList ? size : 0;
            case "replace" -> value instanceof String ? size : 0;
            default -> size;
        };
    }

    /** The program's own classes take their steps themselves. */
    private static long size(Object value) {
        if (value == null) return 0;
        if (value.getClass().isArray()) return Array.getLength(value);
        if (Classes.isOwn(value.getClass())) return 0;
        if (value instanceof CharSequence text) return text.length();
        if (value instanceof Map<?, ?> map) return map.size();
        return value instanceof Collection<?> items ? items.size() : 0;
    }

    private static long bits(long number) {
        return Long.SIZE - Long.numberOfLeadingZeros(number);
    }

    private static void charge(String method, long steps) {
        charges.merge(method, steps, Long::sum);
        total += steps;
        if (total > limit) throw new Run.Unwind("steps");
    }
}
