package _croupier;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A method or a constructor, with arguments of the types that it declares. */
record Call(Executable code, Object target, Object[] arguments) {
    /** Among overloads, the one that suits the values best, much as javac would choose. Null if none does. */
    static Call best(List<? extends Executable> overloads, Object target, List<Object> given) {
        Call best = null;
        int least = Integer.MAX_VALUE;
        for (Executable code : overloads) {
            List<Parameter> parameters = parameters(code);
            for (List<Object> values : code.isVarArgs() ? List.of(given, gathered(given, parameters.size())) : List.of(given)) {
                Object[] arguments = fitted(parameters, values);
                if (arguments == null) continue;
                int cost = values == given ? 0 : 1000;
                for (int i = 0; overloads.size() > 1 && i < arguments.length; i++) {
                    cost += Values.distance(values.get(i), parameters.get(i).getType());
                }
                if (cost < least || (cost == least && precedes(code, best.code))) {
                    best = new Call(code, target, arguments);
                    least = cost;
                }
            }
        }
        return best;
    }

    Object make() throws ReflectiveOperationException {
        Class<?> owner = code.getDeclaringClass();
        if (Classes.isOwn(owner)) code.setAccessible(true);
        if (code instanceof Method method) {
            boolean needsObject = target == null && !Modifier.isStatic(method.getModifiers());
            return method.invoke(needsObject ? instanceOf(owner) : target, arguments);
        }
        List<Object> all = new ArrayList<>(Arrays.asList(arguments));
        if (isInner(code)) all.add(0, instanceOf(owner.getEnclosingClass()));
        return ((Constructor<?>) code).newInstance(all.toArray());
    }

    /** As a source file would write it, without modifiers unless it is private. */
    static String header(Executable code) {
        List<String> types = new ArrayList<>();
        for (Parameter parameter : parameters(code)) {
            types.add(parameter.getParameterizedType().getTypeName());
        }
        String name = code instanceof Method method
                ? method.getGenericReturnType().getTypeName() + " " + method.getName()
                : code.getDeclaringClass().getSimpleName();
        String header = (name + "(" + String.join(", ", types) + ")").replaceAll("[\\p{L}\\w]+[.$]", "");
        return Modifier.isPrivate(code.getModifiers()) ? "private " + header : header;
    }

    /** Reflection lists the methods of a class in no fixed order. */
    private static boolean precedes(Executable one, Executable other) {
        return one.getDeclaringClass() == other.getDeclaringClass() && one.toString().compareTo(other.toString()) < 0;
    }

    private static Object[] fitted(List<Parameter> parameters, List<Object> values) {
        if (parameters.size() != values.size()) return null;
        Object[] arguments = new Object[values.size()];
        try {
            for (int i = 0; i < arguments.length; i++) {
                arguments[i] = Values.fit(values.get(i), parameters.get(i).getParameterizedType());
            }
        } catch (Values.Misfit misfit) {
            return null;
        }
        return arguments;
    }

    private static List<Object> gathered(List<Object> given, int count) {
        int fixed = Math.min(count - 1, given.size());
        List<Object> values = new ArrayList<>(given.subList(0, fixed));
        values.add(new ArrayList<>(given.subList(fixed, given.size())));
        return values;
    }

    private static List<Parameter> parameters(Executable code) {
        List<Parameter> all = List.of(code.getParameters());
        return isInner(code) ? all.subList(1, all.size()) : all;
    }

    /** Every class of a compact source file is one. */
    private static boolean isInner(Executable code) {
        Class<?> owner = code.getDeclaringClass();
        return code instanceof Constructor && owner.isMemberClass() && !Modifier.isStatic(owner.getModifiers());
    }

    private static Object instanceOf(Class<?> kind) throws ReflectiveOperationException {
        Call call = best(List.of(kind.getDeclaredConstructors()), null, List.of());
        if (call == null) throw Refusal.signature(kind.getSimpleName() + ".__init__", kind.getSimpleName() + "()", List.of());
        return call.make();
    }
}
