package _croupier;

import java.util.List;
import java.util.Map;

/** What was asked cannot be done with this program. It is no exception of the program's own. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    final transient Map<String, Object> failure;

    private Refusal(Object... fields) {
        super(null, null, false, false);
        failure = Json.object(fields);
    }

    static Refusal missing(String name, List<Object> names) {
        return new Refusal("kind", "missing", "name", name, "names", names);
    }

    /** `found` are the headers of the methods of that name or, if it has none, the names of the others. */
    static Refusal signature(String name, String wanted, List<Object> found) {
        return new Refusal("kind", "signature", "name", name, "message", wanted, "names", found);
    }

    static Refusal subtype(String kind, String wanted) {
        return new Refusal("kind", "ClassCastException", "message", kind + " cannot be converted to " + wanted);
    }

    static Refusal unsupported(Object source) {
        return new Refusal("kind", "SyntaxError", "message", source);
    }
}
