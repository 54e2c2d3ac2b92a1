package croupier;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs main, telling the grader each time that the program waits for input. */
final class ConsoleRun extends Run {
    private final String entry;
    private final boolean tellsSites;
    private long printed;

    ConsoleRun(Program program, Map<?, ?> request, String entry) {
        super(program, request);
        this.entry = entry;
        tellsSites = Boolean.TRUE.equals(request.get("sites"));
    }

    @Override
    void play() {
        if (program.error != null) {
            finish("crashed", "error", program.error);
            return;
        }
        connect();
        try {
            callMain();
            // Like a real JVM, wait for the program's other threads.
            for (Thread other : Watchdog.threads(Thread.currentThread().getThreadGroup())) {
                if (other != Thread.currentThread() && !other.isDaemon()) other.join();
            }
            finish("exited", "called", new ArrayList<>(called));
        } catch (Throwable error) {
            crash(error);
        }
    }

    void crash(Throwable error) {
        if (!over) finish("crashed", "error", describe(error), "called", new ArrayList<>(called));
    }

    @Override
    String ask() {
        Object site = tellsSites ? here() : List.of();
        Link.send(token, "waiting", "site", site, "called", new ArrayList<>(called));
        return (String) receive();
    }

    @Override
    void show(byte[] data, int start, int length) {
        printed += length;
        if (printed > outputLimit) finish("stopped", "limit", "output", "places", here());
        unwindIfOver();
        Link.write(data, start, length, false);
    }

    @Override
    void exit() {
        finish("exited", "called", new ArrayList<>(called));
        unwindIfOver();
    }

    private void callMain() throws ReflectiveOperationException {
        ClassLoader loader = program.newLoader();
        Method main = null;
        for (var found : program.files.entrySet()) {
            if (!found.getValue().equals(entry)) continue;
            for (Method method : loader.loadClass(found.getKey()).getDeclaredMethods()) {
                List<Class<?>> types = List.of(method.getParameterTypes());
                boolean fits = types.equals(List.of(String[].class)) || (types.isEmpty() && main == null);
                if (method.getName().equals("main") && fits) main = method;
            }
        }
        if (main == null) {
            finish("crashed", "error", Json.object("kind", "missing", "name", "main"));
            return;
        }
        invoke(main, main.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]});
    }

    static Object invoke(Method method, Object[] arguments) throws ReflectiveOperationException {
        Object target = null;
        if (!Modifier.isStatic(method.getModifiers())) {
            var constructor = method.getDeclaringClass().getDeclaredConstructor();
            constructor.setAccessible(true);
            target = constructor.newInstance();
        }
        method.setAccessible(true);
        return method.invoke(target, arguments);
    }
}
