# The handout's first example.
- id: seed-55
  text: |
    Entrez un nombre entier pour initialiser le jeu : «55»

    Entrez le montant dont vous disposez : «-200»
    *** Le montant doit etre superieur a 0 : «200»

    Voulez-vous jouer une partie ? «k»
    *** vous devez repondre par o ou n : «o»

    Quel pari voulez-vous faire ?
    1 : paire, 2 : sequence, 3 : meme couleur => «4»
    *** vous devez repondre par 1, 2 ou 3 : «2»

    Entrez le montant de la mise ( maximum : 200 ) : «-50»
    *** Le montant doit etre entre 0 et 200 : «250»
    *** Le montant doit etre entre 0 et 200 : «50»

    Voici la premiere carte : valet carreau
    Voici la deuxieme carte : dame trefle

    Bravo ! Vous avez gagne 100 $

    Vous disposez maintenant de 250 $

    Voulez-vous jouer une partie ? «o»

    Quel pari voulez-vous faire ?
    1 : paire, 2 : sequence, 3 : meme couleur => «1»

    Entrez le montant de la mise ( maximum : 250 ) : «60»

    Voici la premiere carte : 9 carreau
    Voici la deuxieme carte : dame carreau

    Desole ! Vous avez perdu votre mise !

    Vous disposez maintenant de 190 $

    Voulez-vous jouer une partie ? «n»

    Merci d'avoir joue avec moi !
    Vous quittez avec 190 $ en poche.

# The handout's second example.
- id: seed-9876543
  text: |
    Entrez un nombre entier pour initialiser le jeu : «9876543»

    Entrez le montant dont vous disposez : «100»

    Voulez-vous jouer une partie ? «o»

    Quel pari voulez-vous faire ?
    1 : paire, 2 : sequence, 3 : meme couleur => «1»

    Entrez le montant de la mise ( maximum : 100 ) : «100»

    Voici la premiere carte : 6 carreau
    Voici la deuxieme carte : 4 coeur

    Desole ! Vous avez perdu votre mise !

    Vous disposez maintenant de 0 $

    Vous n'avez plus d'argent, vous ne pouvez continuer.

    Merci d'avoir joue avec moi !
    Vous quittez avec 0 $ en poche.

# The ten draws that the handout lists.
- id: seed-96
  text: |
    Entrez un nombre entier pour initialiser le jeu : «96»

    Entrez le montant dont vous disposez : «500»

    Voulez-vous jouer une partie ? «o»

    Quel pari voulez-vous faire ?
    1 : paire, 2 : sequence, 3 : meme couleur => «3»

    Entrez le montant de la mise ( maximum : 500 ) : «10»

    Voici la premiere carte : as trefle
    Voici la deuxieme carte : dame trefle

    Bravo ! Vous avez gagne 10 $

    Vous disposez maintenant de 500 $

    Voulez-vous jouer une partie ? «o»

    Quel pari voulez-vous faire ?
    1 : paire, 2 : sequence, 3 : meme couleur => «2»

    Entrez le montant de la mise ( maximum : 500 ) : «20»

    Voici la premiere carte : 9 trefle
    Voici la deuxieme carte : 8 carreau

    Bravo ! Vous avez gagne 40 $

    Vous disposez maintenant de 520 $

    Voulez-vous jouer une partie ? «o»

    Quel pari voulez-vous faire ?
    1 : paire, 2 : sequence, 3 : meme couleur => «1»

    Entrez le montant de la mise ( maximum : 520 ) : «30»

    Voici la premiere carte : 10 pique
    Voici la deuxieme carte : 8 coeur

    Desole ! Vous avez perdu votre mise !

    Vous disposez maintenant de 490 $

    Voulez-vous jouer une partie ? «o»

    Quel pari voulez-vous faire ?
    1 : paire, 2 : sequence, 3 : meme couleur => «1»

    Entrez le montant de la mise ( maximum : 490 ) : «40»

    Voici la premiere carte : 9 trefle
    Voici la deuxieme carte : 9 pique

    Bravo ! Vous avez gagne 160 $

    Vous disposez maintenant de 610 $

    Voulez-vous jouer une partie ? «o»

    Quel pari voulez-vous faire ?
    1 : paire, 2 : sequence, 3 : meme couleur => «2»

    Entrez le montant de la mise ( maximum : 610 ) : «50»

    Voici la premiere carte : 3 trefle
    Voici la deuxieme carte : 9 carreau

    Desole ! Vous avez perdu votre mise !

    Vous disposez maintenant de 560 $

    Voulez-vous jouer une partie ? «o»

    Quel pari voulez-vous faire ?
    1 : paire, 2 : sequence, 3 : meme couleur => «3»

    Entrez le montant de la mise ( maximum : 560 ) : «60»

    Voici la premiere carte : 7 coeur
    Voici la deuxieme carte : as coeur

    Bravo ! Vous avez gagne 60 $

    Vous disposez maintenant de 560 $

    Voulez-vous jouer une partie ? «o»

    Quel pari voulez-vous faire ?
    1 : paire, 2 : sequence, 3 : meme couleur => «1»

    Entrez le montant de la mise ( maximum : 560 ) : «70»

    Voici la premiere carte : 10 carreau
    Voici la deuxieme carte : 3 carreau

    Desole ! Vous avez perdu votre mise !

    Vous disposez maintenant de 490 $

    Voulez-vous jouer une partie ? «o»

    Quel pari voulez-vous faire ?
    1 : paire, 2 : sequence, 3 : meme couleur => «3»

    Entrez le montant de la mise ( maximum : 490 ) : «80»

    Voici la premiere carte : 6 carreau
    Voici la deuxieme carte : valet coeur

    Desole ! Vous avez perdu votre mise !

    Vous disposez maintenant de 410 $

    Voulez-vous jouer une partie ? «o»

    Quel pari voulez-vous faire ?
    1 : paire, 2 : sequence, 3 : meme couleur => «2»

    Entrez le montant de la mise ( maximum : 410 ) : «90»

    Voici la premiere carte : 9 trefle
    Voici la deuxieme carte : 10 carreau

    Bravo ! Vous avez gagne 180 $

    Vous disposez maintenant de 500 $

    Voulez-vous jouer une partie ? «o»

    Quel pari voulez-vous faire ?
    1 : paire, 2 : sequence, 3 : meme couleur => «2»

    Entrez le montant de la mise ( maximum : 500 ) : «100»

    Voici la premiere carte : 10 trefle
    Voici la deuxieme carte : 2 carreau

    Desole ! Vous avez perdu votre mise !

    Vous disposez maintenant de 400 $

    Voulez-vous jouer une partie ? «n»

    Merci d'avoir joue avec moi !
    Vous quittez avec 400 $ en poche.

# Each bet, won and then lost.
- id: every-bet
  text: |
    Entrez un nombre entier pour initialiser le jeu : «762»

    Entrez le montant dont vous disposez : «100»

    Voulez-vous jouer une partie ? «o»

    Quel pari voulez-vous faire ?
    1 : paire, 2 : sequence, 3 : meme couleur => «1»

    Entrez le montant de la mise ( maximum : 100 ) : «10»

    Voici la premiere carte : 10 pique
    Voici la deuxieme carte : 10 trefle

    Bravo ! Vous avez gagne 40 $

    Vous disposez maintenant de 130 $

    Voulez-vous jouer une partie ? «o»

    Quel pari voulez-vous faire ?
    1 : paire, 2 : sequence, 3 : meme couleur => «1»

    Entrez le montant de la mise ( maximum : 130 ) : «11»

    Voici la premiere carte : dame coeur
    Voici la deuxieme carte : 10 trefle

    Desole ! Vous avez perdu votre mise !

    Vous disposez maintenant de 119 $

    Voulez-vous jouer une partie ? «o»

    Quel pari voulez-vous faire ?
    1 : paire, 2 : sequence, 3 : meme couleur => «2»

    Entrez le montant de la mise ( maximum : 119 ) : «12»

    Voici la premiere carte : 5 trefle
    Voici la deuxieme carte : 6 trefle

    Bravo ! Vous avez gagne 24 $

    Vous disposez maintenant de 131 $

    Voulez-vous jouer une partie ? «o»

    Quel pari voulez-vous faire ?
    1 : paire, 2 : sequence, 3 : meme couleur => «2»

    Entrez le montant de la mise ( maximum : 131 ) : «13»

    Voici la premiere carte : 6 pique
    Voici la deuxieme carte : 2 carreau

    Desole ! Vous avez perdu votre mise !

    Vous disposez maintenant de 118 $

    Voulez-vous jouer une partie ? «o»

    Quel pari voulez-vous faire ?
    1 : paire, 2 : sequence, 3 : meme couleur => «3»

    Entrez le montant de la mise ( maximum : 118 ) : «14»

    Voici la premiere carte : roi pique
    Voici la deuxieme carte : 5 pique

    Bravo ! Vous avez gagne 14 $

    Vous disposez maintenant de 118 $

    Voulez-vous jouer une partie ? «o»

    Quel pari voulez-vous faire ?
    1 : paire, 2 : sequence, 3 : meme couleur => «3»

    Entrez le montant de la mise ( maximum : 118 ) : «15»

    Voici la premiere carte : 7 pique
    Voici la deuxieme carte : dame trefle

    Desole ! Vous avez perdu votre mise !

    Vous disposez maintenant de 103 $

    Voulez-vous jouer une partie ? «n»

    Merci d'avoir joue avec moi !
    Vous quittez avec 103 $ en poche.

# Every boundary, on both sides, and twice in a row.
- id: boundaries
  text: |
    Entrez un nombre entier pour initialiser le jeu : «7»

    Entrez le montant dont vous disposez : «0»
    *** Le montant doit etre superieur a 0 : «0»
    *** Le montant doit etre superieur a 0 : «-1»
    *** Le montant doit etre superieur a 0 : «-1»
    *** Le montant doit etre superieur a 0 : «1»

    Voulez-vous jouer une partie ? «k»
    *** vous devez repondre par o ou n : «x»
    *** vous devez repondre par o ou n : «o»

    Quel pari voulez-vous faire ?
    1 : paire, 2 : sequence, 3 : meme couleur => «0»
    *** vous devez repondre par 1, 2 ou 3 : «0»
    *** vous devez repondre par 1, 2 ou 3 : «4»
    *** vous devez repondre par 1, 2 ou 3 : «4»
    *** vous devez repondre par 1, 2 ou 3 : «1»

    Entrez le montant de la mise ( maximum : 1 ) : «-1»
    *** Le montant doit etre entre 0 et 1 : «-1»
    *** Le montant doit etre entre 0 et 1 : «2»
    *** Le montant doit etre entre 0 et 1 : «2»
    *** Le montant doit etre entre 0 et 1 : «0»

    Voici la premiere carte : as pique
    Voici la deuxieme carte : dame trefle

    Desole ! Vous avez perdu votre mise !

    Vous disposez maintenant de 1 $

    Voulez-vous jouer une partie ? «a»
    *** vous devez repondre par o ou n : «a»
    *** vous devez repondre par o ou n : «o»

    Quel pari voulez-vous faire ?
    1 : paire, 2 : sequence, 3 : meme couleur => «4»
    *** vous devez repondre par 1, 2 ou 3 : «0»
    *** vous devez repondre par 1, 2 ou 3 : «3»

    Entrez le montant de la mise ( maximum : 1 ) : «2»
    *** Le montant doit etre entre 0 et 1 : «-1»
    *** Le montant doit etre entre 0 et 1 : «0»

    Voici la premiere carte : 8 pique
    Voici la deuxieme carte : 6 carreau

    Desole ! Vous avez perdu votre mise !

    Vous disposez maintenant de 1 $

    Voulez-vous jouer une partie ? «o»

    Quel pari voulez-vous faire ?
    1 : paire, 2 : sequence, 3 : meme couleur => «1»

    Entrez le montant de la mise ( maximum : 1 ) : «2»
    *** Le montant doit etre entre 0 et 1 : «2»
    *** Le montant doit etre entre 0 et 1 : «1»

    Voici la premiere carte : 5 carreau
    Voici la deuxieme carte : valet trefle

    Desole ! Vous avez perdu votre mise !

    Vous disposez maintenant de 0 $

    Vous n'avez plus d'argent, vous ne pouvez continuer.

    Merci d'avoir joue avec moi !
    Vous quittez avec 0 $ en poche.
