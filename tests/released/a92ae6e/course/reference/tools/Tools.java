public class Tools {
    /**
     * >>> odds(new int[] {1, -3, 4})
     * 2
     * >>> odds(new int[] {})
     * 0
     */
    public static int odds(int[] values) {
        int count = 0;
        for (int value : values) if (value % 2 != 0) count++;
        return count;
    }
}
