/** Betting on two cards. A card is a number from 0 to 51: 13 ranks in each of 4 suits. */
public class Tp2 {
    static final String[] COULEURS = {"coeur", "carreau", "trefle", "pique"};
    static final String[] VALEURS = {
        "as", "2", "3", "4", "5", "6", "7", "8", "9", "10", "valet", "dame", "roi"
    };
    static final int PAIRE = 1, SEQUENCE = 2, MEME_COULEUR = 3;

    public static boolean estUnePaire(int carte1, int carte2) {
        return carte1 % 13 == carte2 % 13;
    }

    public static boolean sontMemeCouleur(int carte1, int carte2) {
        return carte1 / 13 == carte2 / 13;
    }

    public static boolean estUneSequence(int carte1, int carte2) {
        int ecart = Math.abs(carte1 % 13 - carte2 % 13);
        // The ace and the king are 12 apart, and follow each other too.
        return ecart == 1 || ecart == 12;
    }

    public static void afficherCarte(int carte) {
        System.out.println(VALEURS[carte % 13] + " " + COULEURS[carte / 13]);
    }

    public static int lireLeMontant() {
        System.out.print("\nEntrez le montant dont vous disposez : ");
        int montant = Clavier.lireIntLn();
        while (montant <= 0) {
            System.out.print("*** Le montant doit etre superieur a 0 : ");
            montant = Clavier.lireIntLn();
        }
        return montant;
    }

    public static boolean veutJouer() {
        System.out.print("\nVoulez-vous jouer une partie ? ");
        char reponse = Clavier.lireCharLn();
        while (reponse != 'o' && reponse != 'n') {
            System.out.print("*** vous devez repondre par o ou n : ");
            reponse = Clavier.lireCharLn();
        }
        return reponse == 'o';
    }

    public static int lireLePari() {
        System.out.println("\nQuel pari voulez-vous faire ?");
        System.out.print("1 : paire, 2 : sequence, 3 : meme couleur => ");
        int pari = Clavier.lireIntLn();
        while (pari < PAIRE || pari > MEME_COULEUR) {
            System.out.print("*** vous devez repondre par 1, 2 ou 3 : ");
            pari = Clavier.lireIntLn();
        }
        return pari;
    }

    public static int lireLaMise(int maximum) {
        if (maximum <= 0) {
            return -1;
        }
        System.out.print("\nEntrez le montant de la mise ( maximum : " + maximum + " ) : ");
        int mise = Clavier.lireIntLn();
        while (mise < 0 || mise > maximum) {
            System.out.print("*** Le montant doit etre entre 0 et " + maximum + " : ");
            mise = Clavier.lireIntLn();
        }
        return mise;
    }

    /** How many times the stake is paid back: 0 for a lost bet. */
    public static int multiplicateur(int pari, int carte1, int carte2) {
        if (pari == PAIRE && estUnePaire(carte1, carte2)) {
            return 4;
        }
        if (pari == SEQUENCE && estUneSequence(carte1, carte2)) {
            return 2;
        }
        if (pari == MEME_COULEUR && sontMemeCouleur(carte1, carte2)) {
            return 1;
        }
        return 0;
    }

    /** Plays one round, and returns what the player has after it. */
    public static int jouerUnePartie(int montant) {
        int pari = lireLePari();
        int mise = lireLaMise(montant);
        montant -= mise;

        int cartes = JeuDeCartes.pigerDeuxCartes();
        System.out.print("\nVoici la premiere carte : ");
        afficherCarte(cartes / 100);
        System.out.print("Voici la deuxieme carte : ");
        afficherCarte(cartes % 100);

        int fois = multiplicateur(pari, cartes / 100, cartes % 100);
        if (fois > 0) {
            System.out.println("\nBravo ! Vous avez gagne " + fois * mise + " $");
            montant += fois * mise;
        } else {
            System.out.println("\nDesole ! Vous avez perdu votre mise !");
        }
        System.out.println("\nVous disposez maintenant de " + montant + " $");
        return montant;
    }

    public static void main(String[] arguments) {
        System.out.print("Entrez un nombre entier pour initialiser le jeu : ");
        int germe = Clavier.lireIntLn();
        JeuDeCartes.initialiserJeuDeCarte(germe);
        int montant = lireLeMontant();
        while (montant > 0 && veutJouer()) {
            montant = jouerUnePartie(montant);
        }
        if (montant == 0) {
            System.out.println("\nVous n'avez plus d'argent, vous ne pouvez continuer.");
        }
        System.out.println("\nMerci d'avoir joue avec moi !");
        System.out.println("Vous quittez avec " + montant + " $ en poche.");
    }
}
