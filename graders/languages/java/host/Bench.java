package _croupier;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Serves requests to call the program's methods and to use its objects. A method's handle is its place in a list. */
final class Bench extends Run {
    private static final int MAX_TEXT = 8000;
    private static final int MAX_REPLY = 200_000;
    private static final String CALLS = "__calls__";

    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final List<String> typed = new ArrayList<>();
    private Classes classes;
    private Boolean keepsState;
    private Script script;
    private Packer packer;

    Bench(Program program, Map<?, ?> request, String entry, List<?> supplied) {
        super(program, request);
        classes = new Classes(program, entry, supplied);
    }

    @Override
    void play() {
        while (true) {
            Map<?, ?> request = (Map<?, ?>) receive();
            cpuLimit = ((Number) request.get("cpu")).doubleValue();
            draws = isSet(request, "draws") ? new Draws(null, List.of()) : null;
            packer = new Packer(request.get("fields") instanceof Map<?, ?> looks ? looks : Map.of(), isSet(request, "private"));
            script = new Script(this, classes, request);
            spy = null;
            Link.send(token, "replied", "results", request.get("scripts") instanceof List<?> scripts ? perform(request, scripts) : sweep(request));
        }
    }

    /** One result per case, up to the first failure that is not passed over, or a full reply. */
    private List<Object> sweep(Map<?, ?> request) {
        List<Object> results = new ArrayList<>();
        List<?> passed = request.get("go_on") instanceof List<?> kinds ? kinds : List.of();
        int size = 0;
        long budget = request.get("budget") instanceof Long given ? given : Long.MAX_VALUE;
        for (Object given : request.get("cases") instanceof List<?> cases ? cases : List.of(0)) {
            // A static Scanner would keep what the last call left of its line.
            if (given instanceof Map<?, ?> call && String.valueOf(call.get("keywords")).contains("<typed>")) restart(request);
            Map<String, Object> result = attempt(request, given, results.size());
            results.add(result);
            size += size(result);
            budget -= result.get("steps") instanceof Number used ? used.longValue() : 0;
            if ((result.containsKey("error") && !passed.contains(nature(result))) || size > MAX_REPLY || budget <= 0) break;
        }
        return results;
    }

    /** A result for each step, and a fresh load for each script, up to a limit or a full reply. */
    private List<Object> perform(Map<?, ?> request, List<?> scripts) {
        List<Object> results = new ArrayList<>();
        int size = 0;
        for (int i = 0; i < scripts.size() && size <= MAX_REPLY; i++) {
            entropy.setSeed(request.get("seed") instanceof Long seed ? seed : 0);
            restart(request);
            draw(List.of());
            spy = isSet(request, "spy") ? new Spy() : null;
            for (Object step : (List<?>) scripts.get(i)) {
                Map<String, Object> result = step.equals(CALLS) ? Json.object("value", spy.calls) : attempt(request, step, 0);
                results.add(result);
                size += size(result);
                if (result.containsKey("error") && !List.of("exception", "signature").contains(nature(result))) return results;
                if (spy != null) spy.line++;
            }
        }
        return results;
    }

    private void restart(Map<?, ?> request) {
        if (keepsState == null) keepsState = classes.keepsState();
        if (keepsState) classes = classes.reloaded();
        script = new Script(this, classes, request);
        connect();
    }

    private static boolean isSet(Map<?, ?> request, String option) {
        return Boolean.TRUE.equals(request.get(option));
    }

    private static int size(Map<String, Object> result) {
        boolean isTiny = result.size() == 2 && (result.get("value") instanceof Boolean || result.get("value") instanceof Long);
        return 20 + (isTiny ? 0 : String.valueOf(result).length());
    }

    private static String nature(Map<String, Object> result) {
        Map<?, ?> error = (Map<?, ?>) result.get("error");
        String kind = (String) error.get("kind");
        return Character.isUpperCase(kind.charAt(0)) && error.get("limit") == null ? "exception" : kind;
    }

    private Map<String, Object> attempt(Map<?, ?> request, Object given, int number) {
        if (program.error != null) return Json.object("error", program.error);
        List<?> allowances = (List<?>) request.get("allowances"), allowance = (List<?>) allowances.get(number % allowances.size());
        steps.allow(allowance.get(0), allowance.get(1), request.get("endless"));
        renewals++;
        printed.reset();
        type(request.get("typed") instanceof List<?> lines ? lines : List.of());
        input = request.get("args") instanceof List<?> arguments ? arguments : given;
        if (!request.containsKey("scripts")) begin(input);
        Map<String, Object> result;
        try {
            result = serve(request, given);
        } catch (Refusal refusal) {
            result = Json.object("error", refusal.failure);
        } catch (Throwable error) {
            result = Json.object("error", describe(error));
        }
        Recursion.isWatched = false;
        unwindIfOver();
        result.put("steps", steps.used());
        if (printed.size() > 0) result.put("printed", cut(printed.toString(UTF_8)));
        if (!typed.isEmpty()) result.put("unread", typed.size());
        if (isSet(request, "early")) Link.send(token, "answered", "result", result);
        return result;
    }

    private Map<String, Object> serve(Map<?, ?> request, Object given) throws ReflectiveOperationException {
        switch ((String) request.get("op")) {
            case "load":
                entropy.setSeed((Long) request.get("seed"));
                restart(request);
                return Json.object();
            case "call":
                long number = (Long) ((Map<?, ?>) request.get("target")).get("object");
                return call(request, classes.functions().get((int) number).getName(), request.get("args"));
            case "sweep":
                return call(request, name(request), given);
            case "work":
                if (!program.isCounted) throw new Unwind("uncounted");
                restart(request);
                String function = (String) ((List<?>) request.get("function")).get(0);
                Call measured = script.members.function(classes, function, script.arguments(given));
                return Json.object("value", Work.measure(measured, steps, request));
            case "scripts":
                return Json.object("value", step(request, (Map<?, ?>) given));
            default:
                return Json.object("value", handle(name(request)));
        }
    }

    private static String name(Map<?, ?> request) {
        return (String) ((List<?>) request.get("names")).get(0);
    }

    private Object handle(String name) {
        List<Method> functions = classes.functions();
        List<Object> names = classes.names();
        if (names.contains(name)) return Json.object("opaque", "<class>");
        for (Method method : functions) {
            if (method.getName().equals(name)) return Json.object("object", functions.indexOf(method), "type", "function");
            names.add(method.getName());
        }
        throw Refusal.missing(name, names);
    }

    /** For a spy, with the text that jshell would show. */
    private Object step(Map<?, ?> request, Map<?, ?> step) throws ReflectiveOperationException {
        Object value = script.perform(step);
        boolean isWhole = isSet(request, "private") && value != null && Classes.isOwn(value.getClass());
        Object packed = isWhole ? Packer.wholeState(value) : packer.pack(value);
        if (spy == null) return packed;
        boolean isQuoted = value instanceof String && !script.isPrinted(step);
        StringBuilder shown = new StringBuilder(value == null || isQuoted ? "" : Operators.text(value));
        if (isQuoted) Json.write(value, shown);
        return Arrays.asList(packed, cut(shown.toString().replace("\\u000a", "\\n").replace("\\u0022", "\\\"")));
    }

    private Map<String, Object> call(Map<?, ?> request, String name, Object given) throws ReflectiveOperationException {
        script.built.clear();
        Call call = script.members.function(classes, name, script.arguments(given));
        if (isSet(request, "recursion")) return Json.object("value", recurs(call));
        Object[] watched = Boolean.FALSE.equals(request.get("after")) ? new Object[0] : call.arguments();
        List<Object> before = new ArrayList<>(), changed = new ArrayList<>(), earlier = new ArrayList<>();
        for (Object argument : watched) before.add(packer.pack(argument));
        Map<String, Object> result = Json.object("value", packer.pack(call.make()));
        for (int i = 0; i < watched.length; i++) {
            Object after = packer.pack(watched[i]);
            if (Objects.equals(after, before.get(i))) continue;
            changed.add(List.of(i, after));
            earlier.add(List.of(i, before.get(i)));
        }
        if (!changed.isEmpty()) result.put("after", Json.object("dict", changed));
        if (!changed.isEmpty() && !script.built.isEmpty()) result.put("before", Json.object("dict", earlier));
        return result;
    }

    /** Where its calls cannot be seen, it may well. */
    private boolean recurs(Call call) throws ReflectiveOperationException {
        Recursion.isSeen = !program.isCounted;
        Recursion.isWatched = true;
        call.make();
        return Recursion.isSeen;
    }

    void type(List<?> lines) {
        typed.clear();
        for (Object line : lines) typed.add(String.valueOf(line));
    }

    void draw(List<?> fractions) {
        if (draws != null) draws = new Draws(null, fractions);
    }

    private static String cut(String text) {
        return text.substring(0, Math.min(text.length(), MAX_TEXT));
    }

    @Override
    String ask() {
        if (typed.isEmpty()) throw new Unwind("input");
        return typed.remove(0);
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
