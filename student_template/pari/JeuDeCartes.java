import java.util.Random;

/** Le jeu de cartes fourni : ne le modifiez pas. / The supplied deck: do not change it. */
public class JeuDeCartes {
    private static final Random HASARD = new Random(0);

    /** Un même germe donne les mêmes cartes. / The same seed gives the same cards. */
    public static void initialiserJeuDeCarte(int germe) {
        HASARD.setSeed(germe);
    }

    /** Deux cartes distinctes : 2917 pour 29 et 17. / Two different cards: 2917 for 29 and 17. */
    public static int pigerDeuxCartes() {
        int deuxieme = (int) (52 * HASARD.nextDouble());
        int premiere = (int) (51 * HASARD.nextDouble());
        return 100 * (premiere >= deuxieme ? premiere + 1 : premiere) + deuxieme;
    }
}
