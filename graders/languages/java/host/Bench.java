package _croupier;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Serves requests to call the program's methods. A method's handle is its place in a list. */
final class Bench extends Run {
    private static final int MAX_TEXT = 8000;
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
            long budget = request.get("budget") instanceof Long given ? given : Long.MAX_VALUE;
            for (Object given : request.get("cases") instanceof List<?> cases ? cases : List.of(0)) {
                List<?> allowances = (List<?>) request.get("allowances");
                List<?> allowance = (List<?>) allowances.get(results.size() % allowances.size());
                steps.allow(allowance.get(0), allowance.get(1), request.get("endless"));
                renewals++;
                Map<String, Object> result = attempt(request, given);
                results.add(result);
                size += 20 + printed.size() + (result.get("value") instanceof Boolean ? 0 : String.valueOf(result).length());
                budget -= result.get("steps") instanceof Number used ? used.longValue() : 0;
                if (ends(result, request) || size > MAX_REPLY || budget <= 0) break;
            }
            Link.send(token, "replied", "results", results);
        }
    }

    /** Whether it failed, in a way that the request does not pass over. */
    private static boolean ends(Map<String, Object> result, Map<?, ?> request) {
        if (!(result.get("error") instanceof Map<?, ?> error)) return false;
        String kind = (String) error.get("kind");
        boolean isException = Character.isUpperCase(kind.charAt(0)) && error.get("limit") == null;
        return !(request.get("go_on") instanceof List<?> passed && passed.contains(isException ? "exception" : kind));
    }

    private Map<String, Object> attempt(Map<?, ?> request, Object given) {
        if (program.error != null) return Json.object("error", program.error);
        printed.reset();
        typed = request.get("typed") instanceof List<?> lines ? new ArrayList<>(lines) : List.of();
        begin(request.get("args") instanceof List<?> arguments ? arguments : given);
        Map<String, Object> result;
        try {
            result = serve(request, given);
        } catch (Throwable error) {
            result = Json.object("error", describe(error));
        }
        unwindIfOver();
        result.put("steps", steps.used());
        if (printed.size() > 0) result.put("printed", cut(printed.toString(UTF_8)));
        return result;
    }

    private Map<String, Object> serve(Map<?, ?> request, Object given) throws ReflectiveOperationException {
        switch ((String) request.get("op")) {
            case "load":
                entropy.setSeed((Long) request.get("seed"));
                load();
                return Json.object();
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

    private Map<String, Object> call(String name, List<?> given) throws ReflectiveOperationException {
        for (Method method : methods) {
            if (!method.getName().equals(name) || method.getParameterCount() != given.size()) continue;
            Object[] arguments = new Object[given.size()];
            Type[] types = method.getGenericParameterTypes();
            try {
                for (int i = 0; i < types.length; i++) arguments[i] = Values.unpack(given.get(i), types[i]);
            } catch (Values.Misfit misfit) {
                continue;
            }
            List<Object> before = new ArrayList<>();
            for (Object argument : arguments) before.add(Values.pack(argument));
            Map<String, Object> result = Json.object("value", Values.pack(ConsoleRun.invoke(method, arguments)));
            List<Object> changed = new ArrayList<>();
            for (int i = 0; i < types.length; i++) {
                Object after = Values.pack(arguments[i]);
                if (after != null && !after.equals(before.get(i))) changed.add(List.of(i, after));
            }
            if (!changed.isEmpty()) result.put("after", Json.object("dict", changed));
            return result;
        }
        return missing(name);
    }

    private Map<String, Object> missing(String name) {
        List<Object> names = new ArrayList<>();
        for (Method method : methods) names.add(method.getName());
        String kind = names.contains(name) ? "signature" : "missing";
        return Json.object("error", Json.object("kind", kind, "name", name, "names", names));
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
