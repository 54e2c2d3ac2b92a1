package _croupier;

import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Stands in for any generator, so that the grader decides each draw. It is a SecureRandom to fit both types. */
public final class Chance extends SecureRandom {
    private static final long serialVersionUID = 1;
    private final Random source;

    private Chance(Random source) {
        super(null, null);
        this.source = source;
    }

    public static Random shared() {
        return seeded(Run.current().entropy);
    }

    public static Random unseeded(Random ignored) {
        return seeded(new Random(Run.current().entropy.nextLong()));
    }

    public static SecureRandom unseeded(SecureRandom ignored) {
        return new Chance(new Random(Run.current().entropy.nextLong()));
    }

    public static Random seeded(Random own) {
        return draws() == null ? own : new Chance(own);
    }

    public static SecureRandom seeded(SecureRandom own) {
        return unseeded(own);
    }

    public static void shuffle(List<?> items) {
        shuffle(items, Run.current().entropy);
    }

    /** Each among the items left, in their order, as if it were chosen and then removed. */
    public static <T> void shuffle(List<T> items, Random source) {
        if (draws() == null) {
            Collections.shuffle(items, source);
            return;
        }
        List<T> left = new ArrayList<>(items);
        for (int i = 0; i < items.size(); i++) items.set(i, left.remove((int) draws().among(left)));
    }

    private static Draws draws() {
        return Run.current().draws;
    }

    @Override
    public int nextInt(int bound) {
        return draws() == null || bound <= 0 ? source.nextInt(bound) : (int) draws().between(0, bound);
    }

    @Override
    public int nextInt(int origin, int bound) {
        return draws() == null || bound <= origin ? source.nextInt(origin, bound) : (int) draws().between(origin, bound);
    }

    @Override
    public long nextLong(long bound) {
        return nextLong(0, bound);
    }

    @Override
    public long nextLong(long origin, long bound) {
        return draws() == null || bound - origin <= 0 ? source.nextLong(origin, bound) : draws().between(origin, bound);
    }

    @Override
    public boolean nextBoolean() {
        return nextInt(2) == 1;
    }

    @Override
    public double nextDouble() {
        return nextDouble(0, 1);
    }

    @Override
    public double nextDouble(double bound) {
        return nextDouble(0, bound);
    }

    @Override
    public double nextDouble(double origin, double bound) {
        if (draws() == null || !(origin < bound) || Double.isInfinite(bound - origin)) return source.nextDouble(origin, bound);
        return origin + (bound - origin) * draws().fraction(origin, bound);
    }

    @Override
    public float nextFloat() {
        return Math.min((float) nextDouble(), Math.nextDown(1f));
    }

    @Override
    public IntStream ints(int origin, int bound) {
        return ints(Long.MAX_VALUE, origin, bound);
    }

    @Override
    public IntStream ints(long count, int origin, int bound) {
        return LongStream.range(0, count).mapToInt(each -> nextInt(origin, bound));
    }

    @Override
    public void nextBytes(byte[] bytes) {
        source.nextBytes(bytes);
    }

    @Override
    public void setSeed(long seed) {
        // Random's constructor calls this, before there is a source.
        if (source != null) source.setSeed(seed);
    }
}
