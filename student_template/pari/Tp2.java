/**
 * Pari sur deux cartes. / Betting on two cards.
 *
 * Énoncé / statement:  grade show pari
 * Note / mark:         grade Tp2.java
 */
public class Tp2 {
    /** Les deux cartes ont-elles la même valeur ? / Do the two cards have the same rank? */
    public static boolean estUnePaire(int carte1, int carte2) {
        return false; // À compléter / To do
    }

    /** Sont-elles de la même couleur ? / Are they of the same suit? */
    public static boolean sontMemeCouleur(int carte1, int carte2) {
        return false; // À compléter / To do
    }

    /** Leurs valeurs se suivent-elles ? / Do their ranks follow each other? */
    public static boolean estUneSequence(int carte1, int carte2) {
        return false; // À compléter / To do
    }

    /** Affiche par exemple « valet carreau ». / Prints, for example, "valet carreau". */
    public static void afficherCarte(int carte) {
        System.out.println(carte); // À compléter / To do
    }

    // Ajoutez une méthode par saisie à valider. / Add one method for each validated input.

    public static void main(String[] arguments) {
        System.out.print("Entrez un nombre entier pour initialiser le jeu : ");
        JeuDeCartes.initialiserJeuDeCarte(Clavier.lireIntLn());
        // À remplacer par le jeu / Replace with the game
        int cartes = JeuDeCartes.pigerDeuxCartes();
        afficherCarte(cartes / 100);
        afficherCarte(cartes % 100);
    }
}
