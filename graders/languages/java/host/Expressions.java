package _croupier;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs a line of an example, from the tree that graders.languages.java.trees makes of it.
 *
 * <p>It is not compiled, so that it costs no time, and a wrong signature spoils no other line.
 */
final class Expressions {
    private final Script script;
    private final Spy spy = Run.current().spy;

    Expressions(Script script) {
        this.script = script;
    }

    Object run(Map<?, ?> node) throws ReflectiveOperationException {
        return switch ((String) node.get("is")) {
            case "Constant" -> script.unpack(node.get("value"));
            case "Name" -> script.variable((String) node.get("id"));
            case "List", "Tuple", "Set" -> each(node, "elts");
            case "Dict" -> map(each(node, "keys"), each(node, "values"));
            case "Attribute" -> attribute(node);
            case "Subscript" -> item(part(node, "value"), part(node, "slice"));
            case "Call" -> call(node);
            case "BinOp" -> Operators.binary((String) node.get("op"), part(node, "left"), part(node, "right"));
            case "UnaryOp" -> Operators.unary((String) node.get("op"), part(node, "operand"));
            case "BoolOp" -> logical(node);
            case "InstanceOf" -> isInstance(part(node, "value"), (String) node.get("type"));
            default -> statement(node);
        };
    }

    private Object statement(Map<?, ?> node) throws ReflectiveOperationException {
        switch ((String) node.get("is")) {
            case "Module" -> {
                List<Object> values = each(node, "body");
                return values.isEmpty() ? null : values.get(values.size() - 1);
            }
            case "Expr" -> {
                return part(node, "value");
            }
            case "Assign" -> assign((Map<?, ?>) node.get("target"), part(node, "value"), (String) node.get("type"));
            case "Assert" -> {
                if (!Boolean.TRUE.equals(part(node, "test"))) throw new AssertionError();
            }
            case "For" -> loop(node);
            case "Try" -> ignoringErrors(node);
            default -> throw Refusal.unsupported(node.get(node.containsKey("text") ? "text" : "is"));
        }
        return null;
    }

    private void loop(Map<?, ?> node) throws ReflectiveOperationException {
        Object items = part(node, "iter");
        for (Object item : items instanceof Iterable<?> iterable ? iterable : Values.items(items)) {
            assign((Map<?, ?>) node.get("target"), item, "");
            each(node, "body");
        }
    }

    private void ignoringErrors(Map<?, ?> node) throws ReflectiveOperationException {
        try {
            each(node, "body");
        } catch (java.lang.reflect.InvocationTargetException failed) {
            if (!(failed.getCause() instanceof Exception)) throw failed;
        }
    }

    private Object part(Map<?, ?> node, String name) throws ReflectiveOperationException {
        return run((Map<?, ?>) node.get(name));
    }

    private List<Object> each(Map<?, ?> node, String name) throws ReflectiveOperationException {
        List<Object> values = new ArrayList<>();
        for (Object part : (List<?>) node.get(name)) values.add(run((Map<?, ?>) part));
        return values;
    }

    private static Map<Object, Object> map(List<Object> keys, List<Object> values) {
        Map<Object, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < keys.size(); i++) map.put(keys.get(i), values.get(i));
        return map;
    }

    private Object logical(Map<?, ?> node) throws ReflectiveOperationException {
        Boolean decisive = node.get("op").equals("Or");
        for (Object operand : (List<?>) node.get("values")) {
            if (decisive.equals(run((Map<?, ?>) operand))) return decisive;
        }
        return !decisive;
    }

    private static Object item(Object holder, Object key) {
        if (holder instanceof Map<?, ?> map) return map.get(key);
        if (holder instanceof List<?> list) return list.get((Integer) key);
        return holder instanceof String text ? (Object) text.charAt((Integer) key) : Array.get(holder, (Integer) key);
    }

    private static boolean isInstance(Object value, String type) {
        for (Class<?> kind : value == null ? List.<Class<?>>of() : Members.ancestry(value.getClass())) {
            if (kind.getSimpleName().equals(type)) return true;
        }
        return type.equals("Object") && value != null;
    }

    /** `type` is what the line declares. It says that a class must extend or implement another. */
    @SuppressWarnings("unchecked")
    private void assign(Map<?, ?> target, Object value, String type) throws ReflectiveOperationException {
        if (target.get("id") instanceof String name) {
            script.variables.put(name, value instanceof Number number && type.equals("double") ? (Object) number.doubleValue() : value);
            if (value != null && Classes.isOwn(value.getClass()) && !type.isEmpty() && !isInstance(value, type)) {
                throw Refusal.subtype(value.getClass().getSimpleName(), type);
            }
        } else if (target.get("attr") instanceof String name) {
            Class<?> kind = classOf((Map<?, ?>) target.get("value"));
            Object holder = kind == null ? part(target, "value") : null;
            Spy.Sighting sighting = spy == null ? null : spy.starting("", holder, name + "=", java.util.Arrays.asList(value));
            script.members.write(kind == null ? holder.getClass() : kind, holder, name, value);
            if (sighting != null) sighting.ended(null);
        } else {
            Object holder = part(target, "value"), key = part(target, "slice");
            if (holder instanceof List) ((List<Object>) holder).set((Integer) key, value);
            else Array.set(holder, (Integer) key, Values.fit(value, holder.getClass().getComponentType()));
        }
    }

    /** The class that this node names, if it does. The library's never stands in for one that is asked for. */
    private Class<?> classOf(Map<?, ?> node) {
        if (node.get("attr") instanceof String nested && classOf((Map<?, ?>) node.get("value")) != null) return script.classes.named(nested);
        if (!(node.get("id") instanceof String name) || script.variables.containsKey(name)) return null;
        Class<?> own = script.classes.named(name);
        return own != null || script.members.isWanted(name) || !Character.isUpperCase(name.charAt(0)) ? own : Classes.ofLibrary(name);
    }

    private Object attribute(Map<?, ?> node) throws ReflectiveOperationException {
        String name = (String) node.get("attr");
        Class<?> kind = classOf((Map<?, ?>) node.get("value"));
        return kind == null ? script.members.use(part(node, "value"), "." + name, List.of()) : script.members.read(kind, null, name);
    }

    private Object call(Map<?, ?> node) throws ReflectiveOperationException {
        Map<?, ?> callee = (Map<?, ?>) node.get("func");
        if (classOf(callee) != null) {
            List<Object> given = each(node, "args");
            return make(script.members.constructor(classOf(callee), given), given);
        }
        if (callee.get("id") instanceof String name) return function(name, each(node, "args"));
        String name = (String) callee.get("attr");
        Map<?, ?> owner = (Map<?, ?>) callee.get("value");
        Class<?> kind = classOf(owner);
        if (kind != null && Members.hasMethod(kind, name)) {
            List<Object> given = each(node, "args");
            return make(script.members.method(kind, null, name, given), given);
        }
        // The class that holds a function may have any name.
        boolean isClass = owner.get("id") instanceof String id && Character.isUpperCase(id.charAt(0)) && !script.variables.containsKey(id);
        if (isClass) return function(name, each(node, "args"));
        Object target = run(owner);
        if (target == null) throw new NullPointerException(name + " is called on null");
        List<Object> given = each(node, "args");
        Object result = make(script.members.method(target.getClass(), target, name, given), given);
        return spy == null ? Members.signOnly(name, result) : result;
    }

    /** An example in Python's form may use a few of Python's functions. */
    private Object function(String name, List<Object> given) throws ReflectiveOperationException {
        boolean isOwn = false;
        for (var method : script.classes.functions()) isOwn |= method.getName().equals(name) && method.getParameterCount() == given.size();
        if (!isOwn && name.equals("range") && (given.size() == 1 || given.size() == 2)) {
            int first = given.size() == 1 ? 0 : (Integer) given.get(0);
            return java.util.stream.IntStream.range(first, (Integer) given.get(given.size() - 1)).toArray();
        }
        if (isOwn || given.size() != 1 || !List.of("str", "print", "bool", "len").contains(name)) return make(script.callOf(name, given), given);
        Object value = given.get(0);
        if (name.equals("str")) return Operators.text(value);
        if (!name.equals("len")) return value;
        return script.members.use(value, value instanceof String ? "length" : value.getClass().isArray() ? ".length" : "size", List.of());
    }

    private Object make(Call call, List<Object> given) throws ReflectiveOperationException {
        Spy.Sighting sighting = spy == null ? null : spy.starting(call, given);
        // A list that has become an array stays one, so that later lines see what was done to it.
        for (int i = 0; i < Math.min(given.size(), call.arguments().length); i++) {
            for (var variable : script.variables.entrySet()) {
                boolean isContainer = variable.getValue() instanceof java.util.Collection || variable.getValue() instanceof Map;
                if (isContainer && variable.getValue() == given.get(i)) variable.setValue(call.arguments()[i]);
            }
        }
        Object result = null;
        try {
            return result = call.make();
        } finally {
            if (sighting != null) sighting.ended(result);
        }
    }
}
