package croupier;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;

/** Compiles a submission once, then serves its runs. It is not trusted, and knows no answer. */
public final class Host {
    private static volatile Run running;

    private Host() {}

    @SuppressWarnings("unchecked")
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Map<?, ?> setup = (Map<?, ?>) Json.read(Files.readString(Path.of(arguments[0])));
        Program program = new Program((Map<String, String>) setup.get("sources"));
        String entry = (String) setup.get("entry");
        Properties properties = (Properties) System.getProperties().clone();
        // For an exit that the rewriting of the source did not catch.
        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override
            public void run() {
                if (running != null) running.finish("exited", "called", List.copyOf(running.called));
            }
        });
        while (true) {
            // Anything else was typed ahead for a run that has ended.
            if (!(Link.receive() instanceof Map<?, ?> request && request.containsKey("token"))) continue;
            System.setProperties((Properties) properties.clone());
            Locale.setDefault(Locale.ROOT);
            restore(new File((String) setup.get("scratch")), new File((String) setup.get("files")));
            running = request.get("mode").equals("bench")
                    ? new Bench(program, request, entry, (List<?>) setup.get("supplied"))
                    : new ConsoleRun(program, request, entry);
            Link.send(running.token, "started");
            Watchdog.supervise(running);
        }
    }

    /** Empty the folder, then copy in the data files that came with the program. */
    private static void restore(File folder, File original) throws IOException {
        for (File child : folder.listFiles()) {
            if (child.isDirectory() && !Files.isSymbolicLink(child.toPath())) restore(child, null);
            Files.delete(child.toPath());
        }
        for (File child : original != null && original.exists() ? original.listFiles() : new File[0]) {
            File copy = new File(folder, child.getName());
            if (child.isDirectory() && copy.mkdir()) restore(copy, child);
            else Files.write(copy.toPath(), Files.readAllBytes(child.toPath()));
        }
    }
}
