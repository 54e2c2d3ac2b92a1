package _croupier;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;

/** Sees whether a method of the program runs within itself. An overload is another method. */
final class Recursion implements Consumer<StackWalker.StackFrame> {
    static boolean isWatched, isSeen;

    private final Set<String> running = new HashSet<>();

    private Recursion() {}

    /** As a method starts. */
    static void look() {
        StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).forEach(new Recursion());
        isWatched = !isSeen;
    }

    @Override
    public void accept(StackWalker.StackFrame frame) {
        if (!Classes.isOwn(frame.getDeclaringClass())) return;
        isSeen |= !running.add(frame.getClassName() + "." + frame.getMethodName() + frame.getDescriptor());
    }
}
