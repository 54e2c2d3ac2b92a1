public class Tools {
    /**
     * >>> odds(new int[] {1, -3, 4})
     * 2
     * >>> odds(new int[] {})
     * 0
     */
    public static int odds(int[] values) {
        // Your code goes here.
        return 0;
    }
}
