public class Right {
    public static int odds(int[] t) {
        return (int) java.util.Arrays.stream(t).filter(v -> (v & 1) == 1).count();
    }
}
