package _croupier;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;

/** Compiles a submission once, then serves its runs. It is not trusted, and knows no answer. */
public final class Host {
    static volatile Run running;

    private Host() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Hashes.fixSalt();
        Program.openCompiler();
        Map<?, ?> setup = (Map<?, ?>) Link.receive();
        Map<?, ?> original = (Map<?, ?>) setup.get("sources");
        Map<?, ?> sources = original;
        Program first = new Program(original);
        Program program = first;
        Folder folder = new Folder((String) setup.get("scratch"), (String) setup.get("files"));
        String entry = (String) setup.get("entry");
        Properties properties = (Properties) System.getProperties().clone();
        // For an exit that the rewriting of the source did not catch.
        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override
            public void run() {
                if (running instanceof ConsoleRun console) console.end("exited");
            }
        });
        while (true) {
            // Anything else was typed ahead for a run that has ended.
            if (!(Link.receive() instanceof Map<?, ?> request && request.containsKey("token"))) continue;
            Map<?, ?> wanted = request.get("rewritten") instanceof Map<?, ?> variant ? variant : original;
            if (!wanted.equals(sources)) program = wanted == original ? first : new Program(wanted);
            sources = wanted;
            System.setProperties((Properties) properties.clone());
            Locale.setDefault(Locale.ROOT);
            folder.layOut(request.get("files") instanceof Map<?, ?> files ? files : Map.of());
            running = request.get("mode").equals("bench")
                    ? new Bench(program, request, entry, (List<?>) sources.get("supplied"))
                    : new ConsoleRun(program, request, entry, folder);
            Link.send(running.token, "started");
            Watchdog.supervise(running);
        }
    }
}
