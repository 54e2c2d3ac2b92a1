package ca.exemple;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** Pari sur deux cartes. */
public final class TableDeJeu {
    private static final BufferedReader ENTREE =
            new BufferedReader(new InputStreamReader(System.in));
    private static final List<String> ENSEIGNES = List.of("cœur", "carreau", "trèfle", "pique");
    private static final List<BiPredicate<Integer, Integer>> CRITERES = List.of(
            TableDeJeu::estUnePaire,
            (a, b) -> estUneSequence(a, b),
            TableDeJeu::sontMemeCouleur);

    private static long fortune;

    public static boolean estUnePaire(final int a, final int b) {
        return (a - b) % 13 == 0;
    }

    public static boolean sontMemeCouleur(final int a, final int b) {
        return a / 13 == b / 13;
    }

    public static boolean estUneSequence(final int a, final int b) {
        return switch (Math.floorMod(a - b, 13)) {
            case 1, 12 -> true;
            default -> false;
        };
    }

    public static void afficherCarte(final int carte) {
        var rang = switch (carte % 13) {
            case 0 -> "as";
            case 10 -> "valet";
            case 11 -> "dame";
            case 12 -> "roi";
            default -> String.valueOf(carte % 13 + 1);
        };
        System.out.printf("%s %s", rang, ENSEIGNES.get(carte / 13));
    }

    public static String demander(String invite) {
        System.out.printf("%s ", invite).flush();
        try {
            return ENTREE.readLine().strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String insister(String question, String reproche, Predicate<String> valide) {
        var reponse = demander("\n" + question);
        while (!valide.test(reponse)) {
            reponse = demander("*** " + reproche);
        }
        return reponse;
    }

    public static Predicate<String> entre(long min, long max) {
        return texte -> min <= Long.parseLong(texte) && Long.parseLong(texte) <= max;
    }

    public static long lireFortune() {
        return Long.parseLong(insister("Entrez le montant dont vous disposez :",
                "Le montant doit être supérieur à 0 :", entre(1, Long.MAX_VALUE)));
    }

    public static boolean lireEnvie() {
        return "o".equals(insister("Voulez-vous jouer une partie ?",
                "vous devez répondre par o ou n :", texte -> texte.matches("[on]")));
    }

    public static int lirePari() {
        return Integer.parseInt(insister("""
                Quel pari voulez-vous faire ?
                1 : paire, 2 : séquence, 3 : même couleur =>""",
                "vous devez répondre par 1, 2 ou 3 :", entre(1, 3)));
    }

    public static long lireMise() {
        return Long.parseLong(insister(
                "Entrez le montant de la mise (maximum : %d) :".formatted(fortune),
                "Le montant doit être entre 0 et %d :".formatted(fortune), entre(0, fortune)));
    }

    public static void montrer(String ordinal, int carte) {
        System.out.printf("%nVoici la %s carte : ", ordinal);
        afficherCarte(carte);
    }

    public static void jouerManche() {
        int pari = lirePari();
        long mise = lireMise();
        fortune -= mise;
        int tirage = JeuDeCartes.pigerDeuxCartes();
        montrer("première", tirage / 100);
        montrer("deuxième", tirage % 100);
        if (CRITERES.get(pari - 1).test(tirage / 100, tirage % 100)) {
            long gain = mise * (8 >> pari);
            fortune += gain;
            System.out.printf("%n%nBravo ! Vous avez gagné %d $%n", gain);
        } else {
            System.out.printf("%n%nDésolé ! Vous avez perdu votre mise !%n");
        }
        System.out.printf("Vous disposez maintenant de %d $%n", fortune);
    }

    public static void main(String... args) {
        JeuDeCartes.initialiserJeuDeCarte(
                Integer.parseInt(demander("Entrez un nombre entier pour initialiser le jeu :")));
        fortune = lireFortune();
        while (fortune > 0 && lireEnvie()) {
            jouerManche();
        }
        if (fortune == 0) {
            System.out.println("Vous n'avez plus d'argent, vous ne pouvez continuer.");
        }
        System.out.printf(
                "%nMerci d'avoir joué avec moi !%nVous quittez avec %d $ en poche.%n", fortune);
        System.exit(0);
    }
}
