/** Lets check50 call one of the submission's rules from the command line. */
public class Rules {
    public static void main(String[] arguments) throws ReflectiveOperationException {
        var rule = Tp2.class.getMethod(arguments[0], int.class, int.class);
        System.out.println(rule.invoke(null, Integer.valueOf(arguments[1]), Integer.valueOf(arguments[2])));
    }
}
