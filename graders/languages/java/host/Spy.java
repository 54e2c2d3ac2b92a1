package _croupier;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Notes the calls that an example makes to the solution, each with what would make its arguments again. */
final class Spy {
    private static final int MAX_CALLS = 200;

    final List<Object> calls = new ArrayList<>();
    int line;

    private final Map<Object, History> histories = new IdentityHashMap<>();

    /** How an object was built: its constructor, then what changed it. It stands for that object in a recipe. */
    private static final class History {
        String kind;
        Object start;
        final List<Object> actions = new ArrayList<>();
    }

    private final Packer mentions = new Packer(Map.of(), true) {
        @Override
        Object object(Object value) {
            return histories.containsKey(value) ? histories.get(value) : unknown(value.getClass().getSimpleName());
        }

        @Override
        Object constant(Enum<?> constant) {
            return Json.object("source", constant.getDeclaringClass().getSimpleName() + "." + constant.name());
        }
    };

    /** A call that is under way. */
    final class Sighting {
        private Object target, before, call;
        private boolean constructs;
        private final Map<Object, Object> states = new IdentityHashMap<>();

        void ended(Object result) {
            if (histories.containsKey(target) && !Objects.equals(before, Packer.state(target))) histories.get(target).actions.add(call);
            // An argument that was changed from outside can no longer be built by its own steps.
            for (var given : states.entrySet()) {
                if (given.getKey() != target && !given.getValue().equals(Packer.state(given.getKey()))) histories.remove(given.getKey());
            }
            if (constructs && result != null) {
                History history = new History();
                history.kind = result.getClass().getSimpleName();
                history.start = call;
                histories.put(result, history);
            }
        }
    }

    /** Null for a call of the library. */
    Sighting starting(Call call, List<Object> given) {
        Executable code = call.code();
        Class<?> kind = call.target() == null ? code.getDeclaringClass() : call.target().getClass();
        if (!Classes.isOwn(kind) || kind.isEnum() || kind.isSynthetic()) return null;
        if (code instanceof Constructor) {
            Sighting sighting = starting(kind.getSimpleName() + "." + Members.CONSTRUCTOR, null, kind.getSimpleName(), given);
            sighting.constructs = true;
            return sighting;
        }
        String name = code.getName();
        boolean isStatic = Modifier.isStatic(code.getModifiers());
        boolean isMember = isStatic ? given.isEmpty() && hasState(kind) : call.target() != null;
        String noted = isMember ? kind.getSimpleName() + "." + name : name;
        if (name.equals("hashCode")) given = List.of(call.target());
        return starting(code.getDeclaringClass() == Object.class ? "" : noted, call.target(), name, given);
    }

    /** With no `noted` name, it only counts towards how its target is built. */
    Sighting starting(String noted, Object target, String name, List<Object> given) {
        Sighting sighting = new Sighting();
        Object arguments = mentions.pack(given);
        sighting.call = Json.object("make", List.of(name), "args", arguments instanceof List ? arguments : List.of(arguments));
        sighting.target = target;
        sighting.before = Packer.state(target);
        for (Object argument : given) {
            if (histories.containsKey(argument)) sighting.states.put(argument, Packer.state(argument));
        }
        if (!noted.isEmpty()) note(noted, ((Map<?, ?>) sighting.call).get("args"));
        return sighting;
    }

    /** To show an object is to call its toString. */
    void showing(Object value) {
        boolean isOwn = value != null && Classes.isOwn(value.getClass()) && !(value instanceof Enum);
        if (isOwn && Members.hasMethod(value.getClass(), "toString")) note(value.getClass().getSimpleName() + ".toString", List.of());
    }

    private void note(String name, Object arguments) {
        Object call = Json.object("make", List.of(name), "args", speltOut(arguments, new HashMap<>()));
        if (calls.size() < MAX_CALLS) calls.add(Json.object("call", call, "line", line, "nested", false));
    }

    /** Each object in full where it is first met, and by its number after that. */
    private static Object speltOut(Object data, Map<History, Object> built) {
        if (data instanceof History history) return built.containsKey(history) ? built.get(history) : recipe(history, built);
        if (data instanceof List<?> items) {
            List<Object> spelt = new ArrayList<>();
            for (Object item : items) spelt.add(speltOut(item, built));
            return spelt;
        }
        if (!(data instanceof Map<?, ?> tagged)) return data;
        Map<Object, Object> spelt = new LinkedHashMap<>();
        for (var entry : tagged.entrySet()) spelt.put(entry.getKey(), speltOut(entry.getValue(), built));
        return spelt;
    }

    private static Object recipe(History history, Map<History, Object> built) {
        // It cannot be an argument of its own constructor.
        built.put(history, unknown(history.kind));
        Map<Object, Object> made = new LinkedHashMap<>((Map<?, ?>) speltOut(history.start, built));
        int number = 0;
        for (Object other : built.values()) number += history.kind.equals(((Map<?, ?>) other).get("earlier")) ? 1 : 0;
        built.put(history, Json.object("earlier", history.kind, "number", number));
        made.put("then", speltOut(history.actions, built));
        return made;
    }

    private static Object unknown(String kind) {
        return Json.object("instance", kind, "fields", List.of());
    }

    /** A static method with no parameter then tells of the objects, as graders.languages.java.routines has it too. */
    private static boolean hasState(Class<?> kind) {
        for (Field field : Classes.fields(kind)) {
            if (!Modifier.isStatic(field.getModifiers())) return true;
        }
        return false;
    }
}
