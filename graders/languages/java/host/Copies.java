package _croupier;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.PriorityQueue;

/** Deep copies of a program's objects, made without running its constructors. */
final class Copies {
    private final Map<Object, Object> made = new IdentityHashMap<>();

    private Copies() {}

    static Object of(Object value) throws ReflectiveOperationException {
        return new Copies().copy(value);
    }

    private Object copy(Object value) throws ReflectiveOperationException {
        if (value == null || made.containsKey(value)) return made.get(value);
        Class<?> kind = value.getClass();
        if (value instanceof Enum || kind.isRecord() || kind.isSynthetic()) return value;
        if (kind.isArray()) return array(value);
        if (Classes.isOwn(kind)) return object(value);
        if (value instanceof StringBuilder text) return new StringBuilder(text);
        if (value instanceof PriorityQueue<?> queue) return new PriorityQueue<>(queue);
        return value instanceof Cloneable && (value instanceof Collection || value instanceof Map) ? container(value) : value;
    }

    private Object array(Object value) throws ReflectiveOperationException {
        Object array = Array.newInstance(value.getClass().getComponentType(), Array.getLength(value));
        made.put(value, array);
        for (int i = 0; i < Array.getLength(value); i++) Array.set(array, i, copy(Array.get(value, i)));
        return array;
    }

    private Object object(Object value) throws ReflectiveOperationException {
        Class<?> root = value.getClass();
        while (Classes.isOwn(root)) root = root.getSuperclass();
        // The library's own fields are closed to reflection.
        if (root != Object.class) throw new InstantiationException(root.getName());
        Object object = Hashes.unsafe().allocateInstance(value.getClass());
        made.put(value, object);
        for (Class<?> kind = value.getClass(); kind != root; kind = kind.getSuperclass()) {
            for (Field field : kind.getDeclaredFields()) {
                field.setAccessible(true);
                if (!Modifier.isStatic(field.getModifiers())) field.set(object, copy(field.get(value)));
            }
        }
        return object;
    }

    @SuppressWarnings("unchecked")
    private Object container(Object value) throws ReflectiveOperationException {
        Object clone = value.getClass().getMethod("clone").invoke(value);
        made.put(value, clone);
        if (clone instanceof Map) {
            for (var entry : ((Map<Object, Object>) clone).entrySet()) entry.setValue(copy(entry.getValue()));
        } else {
            ((Collection<Object>) clone).clear();
            for (Object item : (Collection<?>) value) ((Collection<Object>) clone).add(copy(item));
        }
        return clone;
    }
}
