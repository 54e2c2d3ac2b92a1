package _croupier;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** The student's sources, compiled in memory, and the way back from a frame to their line. */
final class Program {
    private static final int MAX_FRAMES = 20;

    private static JavaCompiler javac;
    private static JavaFileManager library;

    /** The file that each class comes from. */
    final Map<String, String> files = new LinkedHashMap<>();

    /** Why it does not compile, or null. */
    Map<String, Object> error;

    final boolean isCounted;

    private final Map<String, ByteArrayOutputStream> classes = new HashMap<>();

    private final List<?> lines;

    Program(Map<?, ?> sources) throws IOException {
        lines = (List<?>) sources.get("lines");
        // Reading the JDK's seventy modules is a tenth of the work, and few programs need more than one.
        compile((Map<?, ?>) sources.get("counted"), "--limit-modules", "java.base");
        if (error != null) compile((Map<?, ?>) sources.get("counted"));
        isCounted = error == null;
        if (!isCounted) compile((Map<?, ?>) sources.get("uncounted"));
    }

    static void openCompiler() {
        javac = ToolProvider.getSystemJavaCompiler();
        library = javac.getStandardFileManager(null, null, null);
    }

    /** Forget which lines have run. */
    void resetLines() {
        Hooks.reached = new boolean[lines.size()];
    }

    /** The file and number of each line that has run. */
    List<Object> reachedLines() {
        List<Object> reached = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            if (Hooks.reached[i]) reached.add(lines.get(i));
        }
        return reached;
    }

    private void compile(Map<?, ?> texts, String... more) throws IOException {
        error = null;
        files.clear();
        List<Source> units = new ArrayList<>();
        for (var text : texts.entrySet()) units.add(new Source((String) text.getKey(), (String) text.getValue()));
        var diagnostics = new DiagnosticCollector<JavaFileObject>();
        List<String> options = new ArrayList<>(List.of("-proc:none", "-nowarn", "-Xlint:none", "-XDstringConcat=inline"));
        options.addAll(List.of(more));
        javac.getTask(null, new Memory(library), diagnostics, options, null, units).call();
        for (var found : diagnostics.getDiagnostics()) {
            if (error != null || found.getKind() != Diagnostic.Kind.ERROR) continue;
            List<Object> places = new ArrayList<>();
            if (found.getSource() instanceof Source source) {
                places.add(Json.object("file", source.file, "line", found.getLineNumber()));
            }
            error = Json.object("kind", "compile", "message", found.getMessage(Locale.ROOT), "places", places);
        }
    }

    /** Classes loaded afresh have fresh static fields. */
    ClassLoader newLoader() {
        return new ClassLoader(Program.class.getClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                if (!classes.containsKey(name)) throw new ClassNotFoundException(name);
                byte[] code = classes.get(name).toByteArray();
                return defineClass(name, code, 0, code.length);
            }
        };
    }

    /** The student's own frames, outermost first. */
    List<Object> places(StackTraceElement[] stack) {
        List<Object> places = new ArrayList<>();
        for (StackTraceElement frame : stack) {
            String file = files.get(frame.getClassName());
            if (file == null || places.size() == MAX_FRAMES) continue;
            places.add(0, Json.object("file", file, "line", frame.getLineNumber(), "function", frame.getMethodName()));
        }
        return places;
    }

    private static final class Source extends SimpleJavaFileObject {
        final String file;
        final String text;

        Source(String file, String text) {
            // A compact source file's class is named after it, and a student's file may have any name.
            super(URI.create("source:///Main" + Integer.toHexString(file.hashCode()) + ".java"), Kind.SOURCE);
            this.file = file;
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreErrors) {
            return text;
        }

        /** A download is often renamed, so a public class may have any file name. */
        @Override
        public boolean isNameCompatible(String name, Kind kind) {
            return !name.endsWith("-info");
        }
    }

    private final class Memory extends ForwardingJavaFileManager<JavaFileManager> {
        Memory(JavaFileManager standard) {
            super(standard);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(
                Location location, String name, JavaFileObject.Kind kind, FileObject source) {
            files.put(name, ((Source) source).file);
            classes.put(name, new ByteArrayOutputStream());
            return new SimpleJavaFileObject(URI.create("class:///out.class"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return classes.get(name);
                }
            };
        }
    }
}
