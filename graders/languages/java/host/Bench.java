package _croupier;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Serves requests to call the program's methods. A method's handle is its place in a list. */
final class Bench extends Run {
    private static final int MAX_TEXT = 2000;
    private static final int MAX_REPLY = 200_000;

    private final List<Method> methods = new ArrayList<>();
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final String entry;
    private final List<?> supplied;
    private List<?> typed = List.of();

    Bench(Program program, Map<?, ?> request, String entry, List<?> supplied) {
        super(program, request);
        this.entry = entry;
        this.supplied = supplied;
    }

    @Override
    void play() {
        while (true) {
            Map<?, ?> request = (Map<?, ?>) receive();
            cpuLimit = ((Number) request.get("cpu")).doubleValue();
            List<Object> results = new ArrayList<>();
            int size = 0;
            for (Object given : request.get("cases") instanceof List<?> cases ? cases : List.of(0)) {
                List<?> allowances = (List<?>) request.get("allowances");
                List<?> allowance = (List<?>) allowances.get(results.size() % allowances.size());
                steps.allow(allowance.get(0), allowance.get(1), request.get("endless"));
                renewals++;
                Map<String, Object> result = attempt(request, given);
                results.add(result);
                size += 20 + printed.size() + (result.get("value") instanceof Boolean ? 0 : String.valueOf(result).length());
                if (result.containsKey("error") || size > MAX_REPLY) break;
            }
            Link.send(token, "replied", "results", results);
        }
    }

    private Map<String, Object> attempt(Map<?, ?> request, Object given) {
        if (program.error != null) return Json.object("error", program.error);
        printed.reset();
        boolean traces = Boolean.TRUE.equals(request.get("trace"));
        if (traces) program.resetLines();
        typed = request.get("typed") instanceof List<?> lines ? new ArrayList<>(lines) : List.of();
        Map<String, Object> result;
        try {
            result = serve(request, given);
        } catch (Throwable error) {
            result = Json.object("error", describe(error));
        }
        unwindIfOver();
        result.put("steps", steps.used());
        if (traces) result.put("reached", program.reachedLines());
        if (printed.size() > 0) result.put("printed", cut(printed.toString(UTF_8)));
        return result;
    }

    private Map<String, Object> serve(Map<?, ?> request, Object given) throws ReflectiveOperationException {
        switch ((String) request.get("op")) {
            case "load":
                entropy.setSeed((Long) request.get("seed"));
                load();
                return Json.object();
            case "methods":
                return Json.object("value", notPublicStatic());
            case "call":
                long number = (Long) ((Map<?, ?>) request.get("target")).get("object");
                return call(methods.get((int) number).getName(), (List<?>) request.get("args"));
            case "sweep":
                return call(name(request), (List<?>) given);
            default:
                for (Method method : methods) {
                    if (!method.getName().equals(name(request))) continue;
                    return Json.object("value", Json.object("object", methods.indexOf(method), "type", "function"));
                }
                return missing(name(request));
        }
    }

    private static String name(Map<?, ?> request) {
        return (String) ((List<?>) request.get("names")).get(0);
    }

    private void load() throws ClassNotFoundException {
        connect();
        methods.clear();
        ClassLoader loader = program.newLoader();
        for (var found : program.files.entrySet()) {
            if (supplied.contains(found.getValue())) continue;
            for (Method method : loader.loadClass(found.getKey()).getDeclaredMethods()) {
                if (!method.isSynthetic()) methods.add(found.getValue().equals(entry) ? 0 : methods.size(), method);
            }
        }
    }

    /** Enums, records, interfaces and inner classes cannot do without other kinds of method. */
    private List<Object> notPublicStatic() {
        List<Object> names = new ArrayList<>();
        for (Method method : methods) {
            Class<?> owner = method.getDeclaringClass();
            if (owner.isEnum() || owner.isRecord() || owner.isInterface() || owner.getEnclosingClass() != null) continue;
            int modifiers = method.getModifiers();
            if (!Modifier.isPublic(modifiers) || !Modifier.isStatic(modifiers)) names.add(method.getName());
        }
        return names;
    }

    private Map<String, Object> call(String name, List<?> given) throws ReflectiveOperationException {
        for (Method method : methods) {
            if (!method.getName().equals(name) || method.getParameterCount() != given.size()) continue;
            Object[] arguments = new Object[given.size()];
            int count = 0;
            for (Class<?> type : method.getParameterTypes()) {
                if ((arguments[count] = convert(given.get(count), type)) == null) break;
                count++;
            }
            if (count == given.size()) return Json.object("value", plain(ConsoleRun.invoke(method, arguments), 4));
        }
        return missing(name);
    }

    private Map<String, Object> missing(String name) {
        List<Object> names = new ArrayList<>();
        for (Method method : methods) names.add(method.getName());
        String kind = names.contains(name) ? "signature" : "missing";
        return Json.object("error", Json.object("kind", kind, "name", name, "names", names));
    }

    /** Null if a parameter of this type cannot take the value. */
    private static Object convert(Object value, Class<?> type) {
        if (value instanceof Long whole) {
            if (type == int.class || type == Integer.class) return whole.intValue();
            if (type == short.class) return whole.shortValue();
            if (type == byte.class) return whole.byteValue();
            if (type == long.class || type == double.class) return whole;
        }
        if (value instanceof List<?> items && type.isArray()) {
            Object array = Array.newInstance(type.getComponentType(), items.size());
            for (int i = 0; i < items.size(); i++) Array.set(array, i, convert(items.get(i), type.getComponentType()));
            return array;
        }
        if (value instanceof String text && text.length() == 1 && type == char.class) return text.charAt(0);
        return type.isInstance(value) || (value instanceof Boolean && type == boolean.class) ? value : null;
    }

    private static Object plain(Object value, int depth) {
        if (value == null || value instanceof Boolean) return value;
        if (value instanceof String || value instanceof Character) return cut(value.toString());
        boolean isBuiltIn = value.getClass().getClassLoader() == null;
        if (isBuiltIn && value instanceof Number number && Double.isFinite(number.doubleValue())) return number;
        if (isBuiltIn && value instanceof List<?> list) value = list.toArray();
        if (depth > 0 && value.getClass().isArray() && Array.getLength(value) <= MAX_TEXT) {
            List<Object> items = new ArrayList<>();
            for (int i = 0; i < Array.getLength(value); i++) items.add(plain(Array.get(value, i), depth - 1));
            return items;
        }
        return Json.object("opaque", "<" + value.getClass().getSimpleName() + ">");
    }

    private static String cut(String text) {
        return text.substring(0, Math.min(text.length(), MAX_TEXT));
    }

    @Override
    String ask() {
        if (typed.isEmpty()) throw new Unwind("input");
        return (String) typed.remove(0);
    }

    @Override
    void show(byte[] data, int start, int length) {
        if (printed.size() > outputLimit) throw new Unwind("output");
        printed.write(data, start, length);
    }

    @Override
    void exit(int status) {
        throw new Unwind("killed");
    }

    @Override
    void stop(String limit, List<Object> places) {
        throw new Unwind(limit, places);
    }
}
