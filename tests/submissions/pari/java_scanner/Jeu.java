package tp2;

import java.util.Scanner;

// TP2 : jeu de pari
public class Jeu {

    static Scanner sc = new Scanner(System.in);

    public static void afficherCarte(int carte) {
        int v = carte % 13;
        int c = carte / 13;
        String texte;
        if (v == 0) {
            texte = "as";
        } else if (v == 10) {
            texte = "valet";
        } else if (v == 11) {
            texte = "dame";
        } else if (v == 12) {
            texte = "roi";
        } else {
            texte = "" + (v + 1);
        }
        if (c == 0) {
            texte = texte + " coeur";
        } else if (c == 1) {
            texte = texte + " carreau";
        } else if (c == 2) {
            texte = texte + " trèfle";
        } else {
            texte = texte + " pique";
        }
        System.out.print(texte);
    }

    public static boolean estUnePaire(int carte1, int carte2) {
        return carte1 % 13 == carte2 % 13;
    }

    public static boolean sontMemeCouleur(int carte1, int carte2) {
        return carte1 / 13 == carte2 / 13;
    }

    public static boolean estUneSequence(int carte1, int carte2) {
        int ecart = Math.abs(carte1 % 13 - carte2 % 13);
        if (ecart == 1 || ecart == 12) {
            return true;
        } else {
            return false;
        }
    }

    public static int lireMontant() {
        System.out.print("Entrez le montant dont vous disposez : ");
        int montant = sc.nextInt();
        while (montant <= 0) {
            System.out.print("*** Le montant doit être supérieur à 0 : ");
            montant = sc.nextInt();
        }
        sc.nextLine(); // vider le reste de la ligne
        return montant;
    }

    public static boolean veutJouer() {
        System.out.print("\nVoulez-vous jouer une partie ? ");
        String rep = sc.nextLine();
        while (!rep.equals("o") && !rep.equals("n")) {
            System.out.print("*** vous devez répondre par o ou n : ");
            rep = sc.nextLine();
        }
        return rep.equals("o");
    }

    public static int lirePari() {
        System.out.println("\nQuel pari voulez-vous faire ?");
        System.out.print("1 : paire, 2 : séquence, 3 : même couleur => ");
        int pari = sc.nextInt();
        while (pari < 1 || pari > 3) {
            System.out.print("*** vous devez répondre par 1, 2 ou 3 : ");
            pari = sc.nextInt();
        }
        sc.nextLine();
        return pari;
    }

    public static int lireLaMise(int max) {
        if (max <= 0) {
            return -1;
        }
        System.out.print("\nEntrez le montant de la mise ( maximum : " + max + " ) : ");
        int mise = sc.nextInt();
        while (mise < 0 || mise > max) {
            System.out.print("*** Le montant doit être entre 0 et " + max + " : ");
            mise = sc.nextInt();
        }
        sc.nextLine();
        return mise;
    }

    public static void main(String[] args) {
        System.out.print("Entrez un nombre entier pour initialiser le jeu : ");
        JeuDeCartes.initialiserJeuDeCarte(sc.nextInt());
        int argent = lireMontant();

        while (argent > 0 && veutJouer()) {
            int pari = lirePari();
            int mise = lireLaMise(argent);
            argent = argent - mise;

            int nombre = JeuDeCartes.pigerDeuxCartes();
            int c1 = nombre / 100;
            int c2 = nombre % 100;
            System.out.print("\nVoici la première carte : ");
            afficherCarte(c1);
            System.out.print("\nVoici la deuxième carte : ");
            afficherCarte(c2);
            System.out.println();

            int fois = 0;
            if (pari == 1 && estUnePaire(c1, c2)) {
                fois = 4;
            } else if (pari == 2 && estUneSequence(c1, c2)) {
                fois = 2;
            } else if (pari == 3 && sontMemeCouleur(c1, c2)) {
                fois = 1;
            }
            if (fois > 0) {
                System.out.println("Bravo ! Vous avez gagné " + fois * mise + " $");
                argent = argent + fois * mise;
            } else {
                System.out.println("Désolé ! Vous avez perdu votre mise !");
            }
            System.out.println("Vous disposez maintenant de " + argent + " $");
        }

        if (argent == 0) {
            System.out.println("Vous n'avez plus d'argent, vous ne pouvez continuer.");
        }
        System.out.println("Merci d'avoir joué avec moi !");
        System.out.println("Vous quittez avec " + argent + " $ en poche.");
        sc.close();
    }
}
