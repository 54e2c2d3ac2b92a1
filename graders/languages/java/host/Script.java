package _croupier;

import java.lang.reflect.InvocationTargetException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/** The variables of one script, and the steps that the grader sends as data: see graders.values.steps. */
final class Script {
    final Classes classes;
    final Members members;
    final Map<String, Object> variables = new HashMap<>();

    /** The objects that the arguments of this call have made so far, by class. */
    final Map<Object, List<Object>> built = new HashMap<>();

    private final Bench bench;
    private final Map<?, ?> trees;

    Script(Bench bench, Classes classes, Map<?, ?> request) {
        this.bench = bench;
        this.classes = classes;
        members = new Members(request.get("signatures") instanceof Map<?, ?> wanted ? wanted : Map.of());
        trees = request.get("trees") instanceof Map<?, ?> parsed ? parsed : Map.of();
    }

    /** A line of source, or a call: `on` a variable or of a name, and kept `into` one. */
    Object perform(Map<?, ?> step) throws ReflectiveOperationException {
        Map<?, ?> call = (Map<?, ?>) step.get("call");
        built.clear();
        if (step.get("typed") instanceof List<?> lines) bench.type(lines);
        Object value = step.get("on") instanceof String name ? use(variable(name), call) : unpack(call);
        if (!(step.get("into") instanceof String name)) return value;
        variables.put(name, value);
        return value == null ? null : "object";
    }

    /** Whether the step is a line that prints its value. */
    boolean isPrinted(Map<?, ?> step) {
        return trees.get(((Map<?, ?>) step.get("call")).get("source")) instanceof Map<?, ?> tree && tree.containsKey("printed");
    }

    Object variable(String name) {
        if (!variables.containsKey(name)) throw Refusal.missing(name, classes.names());
        return variables.get(name);
    }

    /** Two of a call's keywords are not for the method: the lines to type, and the draws. */
    List<Object> arguments(Object call) throws ReflectiveOperationException {
        if (!(call instanceof Map<?, ?> data)) return each(call);
        List<Object> arguments = each(data.get("args"));
        for (Object keyword : data.get("keywords") instanceof List<?> keywords ? keywords : List.of()) {
            Object name = ((List<?>) keyword).get(0), value = ((List<?>) keyword).get(1);
            if (name.equals("<typed>")) bench.type((List<?>) value);
            else if (name.equals("<draws>")) bench.draw((List<?>) value);
            else arguments.add(unpack(value));
        }
        return arguments;
    }

    /** The constructor of the class of this name, or else the function. */
    Call callOf(String name, List<Object> given) {
        Class<?> kind = classes.named(name);
        return kind == null ? members.function(classes, name, given) : members.constructor(kind, given);
    }

    Object unpack(Object data) throws ReflectiveOperationException {
        if (data instanceof List) return each(data);
        if (data instanceof Long whole) return Values.narrowed(whole);
        // Like text that is read or computed, it is not the same object as any literal.
        if (data instanceof String text) return new String(text);
        if (!(data instanceof Map<?, ?> tagged)) return data;
        Map.Entry<?, ?> first = tagged.entrySet().iterator().next();
        Object content = first.getValue();
        return switch ((String) first.getKey()) {
            case "make" -> made(tagged);
            case "earlier" -> built.get(content).get((int) ((Long) tagged.get("number") % built.get(content).size()));
            case "variable" -> variable((String) content);
            case "source" -> new Expressions(this).run((Map<?, ?>) trees.get(content));
            case "int" -> new BigInteger(((String) content).replace("0x", ""), 16);
            case "decimal" -> new BigDecimal((String) content);
            case "float" -> Double.valueOf(((String) content).replace("inf", "Infinity").replace("nan", "NaN"));
            case "set", "frozenset" -> new LinkedHashSet<>(each(content));
            case "dict" -> map((List<?>) content);
            default -> unpack(content);
        };
    }

    private List<Object> each(Object items) throws ReflectiveOperationException {
        List<Object> values = new ArrayList<>();
        for (Object item : (List<?>) items) values.add(unpack(item));
        return values;
    }

    private Map<Object, Object> map(List<?> pairs) throws ReflectiveOperationException {
        Map<Object, Object> map = new LinkedHashMap<>();
        for (Object pair : pairs) map.put(unpack(((List<?>) pair).get(0)), unpack(((List<?>) pair).get(1)));
        return map;
    }

    private Object made(Map<?, ?> call) throws ReflectiveOperationException {
        Object made = callOf(name(call), arguments(call)).make();
        built.putIfAbsent(name(call), new ArrayList<>());
        built.get(name(call)).add(made);
        for (Object action : call.get("then") instanceof List<?> actions ? actions : List.of()) use(made, (Map<?, ?>) action);
        return made;
    }

    private Object use(Object target, Map<?, ?> call) throws ReflectiveOperationException {
        try {
            return members.use(target, name(call), arguments(call));
        } catch (InvocationTargetException failed) {
            // A result is cleared to see whether it is a copy. One that cannot be is just as safe.
            boolean isResult = (target instanceof Collection || target instanceof Map) && !Classes.isOwn(target.getClass());
            if (isResult && failed.getCause() instanceof UnsupportedOperationException) return null;
            throw failed;
        }
    }

    private static String name(Map<?, ?> call) {
        return (String) ((List<?>) call.get("make")).get(0);
    }
}
