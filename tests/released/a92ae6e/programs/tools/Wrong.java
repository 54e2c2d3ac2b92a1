public class Wrong {
    public static int odds(int[] t) {
        return (int) java.util.Arrays.stream(t).filter(v -> v % 2 == 1).count();
    }
}
