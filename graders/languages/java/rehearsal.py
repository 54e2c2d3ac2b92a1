"""A session that makes the JVM load the classes that most gradings need, so they can be archived."""

from pathlib import Path

import msgspec

from graders.languages.java import sources
from graders.values import Made, steps

_PROGRAM = b"""
import java.io.IOException;
import java.util.*;

/** Does a little of what beginners' programs do. */
public class Rehearsal {
    static final String[] WORDS = {"a", "b"};
    static final Scanner KEYBOARD = new Scanner(System.in);

    static int twice(int n) { return switch (n) { case 0 -> 0; default -> n * 2; }; }

    int level;

    void fill(List<Integer> amounts) { level += amounts.size(); }

    static char letter() {
        try {
            return (char) System.in.read();
        } catch (IOException error) {
            throw new IllegalStateException(error);
        }
    }

    public static void main(String[] arguments) throws Exception {
        for (int n : new int[] {1}) System.out.printf("%d %s %.1f", twice(KEYBOARD.nextInt()), WORDS[n] + n, 1.5);
        List<Integer> items = new ArrayList<>(List.of(new Random().nextInt(2), Math.abs(-1)));
        Runnable nothing = () -> items.contains(Integer.parseInt(KEYBOARD.nextLine().strip()));
        while (Double.parseDouble("1.5") < 0 || "a".replaceAll("^a", "").equals("b")) letter();
        // Long enough for the watchdog to have a look.
        new java.util.concurrent.CountDownLatch(1).await(200, java.util.concurrent.TimeUnit.MILLISECONDS);
    }
}
"""
_USES = (
    steps.Step(Made("Rehearsal", ()), into="it"),
    steps.Step(Made("fill", ([1],)), on="it"),
    steps.Step(Made(".", ()), on="it"),
)


def script(folder: Path, version: int) -> bytes:
    """What to send to a host: a console run, then some calls. `folder` is an empty one."""
    program = sources.prepare({"Rehearsal.java": _PROGRAM}, {}, ["twice"], version)
    limits = {"cpu": 60.5, "endless": []}
    start = limits | {"token": "", "output": 1000}
    console = {"mode": "console", "sites": True, "arguments": [], "steps": 1000, "brief": 1000}
    call = limits | {"allowances": [[1000, 1000]]}
    messages = [
        {"sources": program, "entry": "Rehearsal.java"}
        | dict.fromkeys(("scratch", "files"), str(folder)),
        start | console,
        "1",
        start | {"mode": "bench"},
        call | {"op": "load", "seed": 0},
        call | {"op": "sweep", "names": ["twice"], "cases": [[n] for n in range(20)]},
        call | {"op": "scripts", "scripts": [[*map(steps.encode, _USES)]]},
    ]
    return b"".join(msgspec.json.encode(message) + b"\n" for message in messages)
