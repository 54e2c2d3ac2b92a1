package _croupier;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Java's operators, for the lines of an example. Their names are those of Python's `ast`. */
final class Operators {
    private Operators() {}

    static Object unary(String operator, Object value) {
        if (operator.equals("Not")) return !(Boolean) value;
        return operator.equals("USub") ? binary("Mult", -1, value) : value;
    }

    static Object binary(String operator, Object left, Object right) {
        if (operator.equals("Add") && (left instanceof String || right instanceof String)) return text(left) + text(right);
        if (List.of("Eq", "Is", "NotEq", "IsNot").contains(operator)) return isSame(left, right) != operator.contains("Not");
        if (!(left instanceof Number one && right instanceof Number other)) throw Refusal.unsupported(operator);
        double x = one.doubleValue(), y = other.doubleValue();
        return switch (operator) {
            case "Lt" -> x < y;
            case "LtE" -> x <= y;
            case "Gt" -> x > y;
            case "GtE" -> x >= y;
            default -> isReal(one) || isReal(other) ? real(operator, x, y) : Values.narrowed(whole(operator, one.longValue(), other.longValue()));
        };
    }

    /** What println would show, except that an array shows its items. */
    static String text(Object value) {
        if (value == null || !value.getClass().isArray()) {
            Spy spy = Run.current().spy;
            if (spy != null) spy.showing(value);
            return String.valueOf(value);
        }
        List<String> items = new ArrayList<>();
        for (Object item : Values.items(value)) items.add(text(item));
        return items.toString();
    }

    /** The program's objects by identity, and plain data by value. */
    private static boolean isSame(Object left, Object right) {
        if (left == null || right == null || Classes.isOwn(left.getClass())) return left == right;
        if (left instanceof Number one && right instanceof Number other && (isReal(one) || isReal(other))) {
            return one.doubleValue() == other.doubleValue();
        }
        return Objects.equals(Packer.state(left), Packer.state(right));
    }

    private static boolean isReal(Number number) {
        return number instanceof Double || number instanceof Float;
    }

    private static Object real(String operator, double x, double y) {
        return switch (operator) {
            case "Add" -> x + y;
            case "Sub" -> x - y;
            case "Mult" -> x * y;
            case "Div" -> x / y;
            case "Mod" -> x % y;
            default -> throw Refusal.unsupported(operator);
        };
    }

    private static long whole(String operator, long x, long y) {
        return switch (operator) {
            case "Add" -> x + y;
            case "Sub" -> x - y;
            case "Mult" -> x * y;
            case "Div", "FloorDiv" -> x / y;
            case "Mod" -> x % y;
            case "Pow" -> (long) Math.pow(x, y);
            default -> throw Refusal.unsupported(operator);
        };
    }
}
