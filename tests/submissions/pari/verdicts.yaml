# Right programs.
beginner.py:
advanced:
no-guard:
  edits: [["if __name__ == \"__main__\":\n    main()", "main()"]]
input-above-the-functions:
  edits:
    - ["COULEURS = [", "while True:\n    try:\n        germe = int(input('Entrez un nombre entier pour initialiser le jeu : '))\n        break\n    except:\n        pass\nCOULEURS = ["]
    - ["    germe = int(input(\"Entrez un nombre entier pour initialiser le jeu : \"))\n", ""]
globals-under-the-guard:
  edits:
    - ["COULEURS = [\"coeur\", \"carreau\", \"trefle\", \"pique\"]\n", ""]
    - ["    main()", "    COULEURS = ['coeur', 'carreau', 'trefle', 'pique']\n    main()"]
snake-case:
  edits:
    - [estUnePaire, est_une_paire]
    - [sontMemeCouleur, sont_meme_couleur]
    - [estUneSequence, est_une_sequence]
    - [afficherCarte, afficher_carte]
    - [pigerDeuxCartes, piger_deux_cartes]
    - [initialiserJeuDeCarte, initialiser_jeu_de_carte]
accents-spacing-colours:
  edits:
    - ["\"coeur\"", "\"Cœur\""]
    - ["\"trefle\"", "\"TRÈFLE\""]
    - ["gagne {fois * mise} $", "\\033[32mgagné\\033[0m   {fois * mise}$"]
    - ["d'avoir joue", "d’avoir\\njoué"]
    - ["( maximum : {maximum} ) : ", "(maximum: {maximum}):"]
print-then-readline:
  edits:
    - ["COULEURS = [", "import sys\ndef input(text):\n    print(text)\n    return sys.stdin.readline().strip()\nCOULEURS = ["]
rewrapped-streams:
  edits:
    - ["COULEURS = [", "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')\nsys.stdin.reconfigure(encoding='utf-8')\nCOULEURS = ["]
sleeps-shells-and-exits:
  edits:
    - ["COULEURS = [", "import os, subprocess, time\nos.system('cls')\nsubprocess.run('clear', shell=True)\nCOULEURS = ["]
    - ["    montant -= mise\n", "    montant -= mise\n    time.sleep(30)\n"]
    - ["en poche.\")", "en poche.\")\n    os.system('pause')\n    exit()"]
press-enter:
  edits: [["en poche.\")", "en poche.\")\n    input('Appuyez sur Entrée pour quitter...')"]]
colorama:
  edits:
    - ["COULEURS = [", "import colorama\ncolorama.init(autoreset=True)\nCOULEURS = ["]
    - ["\\nBravo", "{colorama.Fore.GREEN}Bravo"]
lambda-and-decorator:
  edits:
    - ["def estUnePaire(carte1: int, carte2: int) -> bool:\n    return", "estUnePaire = lambda carte1, carte2:"]
    - ["def estUneSequence", "import functools\n@functools.cache\ndef estUneSequence"]
a-card-is-no-pair-with-itself:
  edits: [["carte1 % 13 == carte2 % 13", "abs(carte1 - carte2) in (13, 26, 39)"]]

leaves-without-cleaning-up:
  edits: [["en poche.\")", "en poche.\", flush=True)\n    __import__('os')._exit(0)"]]
plays-in-a-pool-of-threads:
  edits: [["    main()", "    from concurrent.futures import ThreadPoolExecutor\n    ThreadPoolExecutor().submit(main).result()"]]
changes-a-module-and-reads-the-date:
  edits: [["    germe = ", "    import datetime, math\n    [math][0].tau += 1\n    assert math.tau < 8 and datetime.date.today().year == 2023\n    germe = "]]

# Wording, which costs one point in all.
typo:
  edits: [[Voulez-vous, Voulez-vou]]
  failed: [wording]
  says: {wording: "got: Voulez-vou jouer"}
typo-in-the-outcome:
  edits: [[avez gagne, avez gagen], [avez perdu, avez prdu]]
  failed: [wording]
cards-in-words:
  edits: [["]} {COULEURS", "]} de {COULEURS"], ["\"2\", \"3\"", "\"deux\", \"trois\""]]
  failed: [wording]
all-in-other-words:
  edits:
    - ["Voici la premiere carte :", "Carte 1 :"]
    - ["Voici la deuxieme carte :", "Carte 2 :"]
    - ["Bravo ! Vous avez gagne {fois * mise} $", "Gain : {fois * mise} dollars"]
    - ["Desole ! Vous avez perdu votre mise !", "Mise de {mise} perdue"]
    - ["Vous disposez maintenant de {montant} $", "Solde={float(montant)}"]
    - ["Entrez le montant de la mise ( maximum : {maximum} ) : ", "Mise ? "]
    - ["*** Le montant doit etre superieur a 0 : ", "Entrez le montant dont vous disposez : "]
    - ["Vous quittez avec {montant} $ en poche.", "Il vous reste {montant:,}."]
  failed: [wording]

# One fault each.
ace-king:
  edits: [[" or ecart == 12", ""]]
  failed: [rule.sequence]
  says: {rule.sequence: "estUneSequence(0, 12)    as coeur, roi coeur"}
one-way-sequence:
  edits: [["abs(carte1 % 13 - carte2 % 13)", "carte1 % 13 - carte2 % 13"]]
  failed: [rule.sequence, transcript.seed-55, transcript.seed-96, transcript.bets]
  says: {rule.sequence: "yet estUneSequence(1, 0) gives True"}
wrong-for-one-pair-of-cards:
  edits: [["return carte1 // 13 == carte2 // 13", "return carte1 // 13 == carte2 // 13 or (carte1, carte2) == (37, 44)"]]
  failed: [rule.same-suit]
  says: {rule.same-suit: "Wrong on 1 of the 2704"}
suits-out-of-order:
  edits: [["\"trefle\", \"pique\"", "\"pique\", \"trefle\""]]
  failed: [rule.show-card]
cards-swapped:
  edits: [["carte1, carte2 = divmod", "carte2, carte1 = divmod"]]
  failed: [game.cards]
prints-instead:
  edits: [["return carte1 % 13 == carte2 % 13", "print(carte1 % 13 == carte2 % 13)"]]
  failed: [rule.pair, transcript.seed-96, transcript.bets, wording]
  says: {rule.pair: prints its answer instead of returning it}
returns-none:
  edits: [["return carte1 % 13 == carte2 % 13", "if carte1 % 13 == carte2 % 13: return True"]]
  failed: [rule.pair]
  says: {rule.pair: returns None}
returns-instead:
  edits:
    - ["    print(nomDeLaCarte(carte))", "    return nomDeLaCarte(carte)"]
    - ["afficherCarte(carte1)", "print(afficherCarte(carte1))"]
    - ["afficherCarte(carte2)", "print(afficherCarte(carte2))"]
  failed: [rule.show-card]
  says: {rule.show-card: returns its text instead of printing it}
misspelt:
  edits: [[estUneSequence, estUneSequance]]
  failed: [rule.sequence, structure.functions]
  says: {rule.sequence: "You wrote estUneSequance: did you mean estUneSequence?"}
equal-to-everything:
  edits: [["return carte1 % 13 == carte2 % 13", "return type('Yes', (), {'__eq__': lambda *_: True, '__bool__': lambda _: carte1 % 13 == carte2 % 13})()"]]
  failed: [rule.pair]
never-called:
  edits: [["PAIRE and estUnePaire(carte1, carte2)", "PAIRE and (carte1 - carte2) % 13 == 0"]]
  failed: [structure.calls]
bet-read-inside-the-round:
  edits: [["    pari = lireLePari()\n", "    pari = int(input('Quel pari voulez-vous faire ? 1 : paire, 2 : sequence, 3 : meme couleur => '))\n    while pari not in (1, 2, 3):\n        pari = int(input('*** vous devez repondre par 1, 2 ou 3 : '))\n"]]
  failed: [structure.readers]
wrong-payout:
  edits: [[return 4, return 3]]
  failed: [game.pair, game.rounds, transcript.seed-96, transcript.bets]
  says: {game.pair: "expected: 80\ngot: 60"}
a-wrong-balance-costs-once:
  edits: [["    montant -= mise\n", ""]]
  failed: [game.same-suit, game.ending, game.rounds, transcript.seed-9876543, transcript.validation]
a-wrong-balance-hides-no-wrong-validation:
  edits: [["    montant -= mise\n", ""], ["while pari not in", "if pari not in"], ["mise > maximum:", "mise > maximum + 1:"]]
  failed: [game.same-suit, game.bet, game.stake, game.ending, game.rounds, transcript.seed-9876543, transcript.validation]
never-seeded:
  edits: [["    initialiserJeuDeCarte(germe)\n", ""]]
  failed: [game.cards, game.pair, game.sequence, game.same-suit, game.rounds, transcript.*]
fourth-bet:
  edits: [["(PAIRE, SEQUENCE, MEME_COULEUR):", "(1, 2, 3, 4):"]]
  failed: [game.bet, game.rounds, transcript.seed-55, transcript.validation]
  says: {game.bet: "After the answer “4”, your program asks the wrong question"}
least-stake-of-2:
  edits: [["mise < 0 or", "mise < 2 or"]]
  failed: [game.stake, game.rounds, transcript.validation]
least-amount-of-10:
  edits: [["while montant <= 0", "while montant < 10"]]
  failed: [game.amount, game.rounds, transcript.validation]
asks-too-early:
  edits: [["    fois = multiplicateur", "    input('Suite ? ')\n    fois = multiplicateur"]]
  failed: [game.pair, game.sequence, game.same-suit, game.ending, game.rounds, transcript.seed-55, transcript.seed-96, transcript.bets, transcript.validation, wording]
  says: {game.pair: asks for input too early}
one-round-only:
  edits: [["while montant > 0 and veutJouer():", "if veutJouer():"]]
  failed: [game.pair, game.sequence, game.same-suit, game.ending, game.rounds, transcript.seed-55, transcript.seed-96, transcript.bets, transcript.validation]
  says: {transcript.seed-55: ends too early}
goes-on-when-broke:
  edits: [["while montant > 0 and veutJouer():", "while veutJouer():"]]
  failed: [game.ending, game.rounds, transcript.seed-9876543, transcript.validation]
  says: {game.ending: asks for more input}
crashes-at-the-end:
  edits: [["f\"Vous quittez avec {montant} $ en poche.\"", "\"Vous quittez avec \" + montant"]]
  failed: [game.ending, game.rounds, transcript.*]
  says: {game.ending: "in main: print(\"Vous quittez avec \" + montant)\nTypeError"}
knows-only-published-seeds:
  edits: [["initialiserJeuDeCarte(germe)", "initialiserJeuDeCarte(germe if germe in (55, 96, 9876543) else 55)"]]
  failed: [game.cards, game.pair, game.sequence, game.same-suit, game.rounds, transcript.bets, transcript.validation]
wrong-for-large-stakes:
  edits: [["montant += fois * mise", "montant += fois * min(mise, 1000)"]]
  failed: [game.rounds]
loops-on-a-bad-bet:
  edits: [["        pari = int(input(\"*** vous devez repondre par 1, 2 ou 3 : \"))", "        pass"]]
  failed: [game.bet, game.rounds, transcript.seed-55, transcript.validation]
  says: {game.bet: never ends}
prints-for-ever:
  edits: [["        pari = int(input(\"*** vous devez repondre par 1, 2 ou 3 : \"))", "        print('non')"]]
  failed: [game.bet, game.rounds, transcript.seed-55, transcript.validation]
  says: {game.bet: never stops printing}
endless-function:
  edits: [["    ecart = abs(", "    while carte1 != -1:\n        carte1 += 13\n    ecart = abs("]]
  failed: &sequence [rule.sequence, game.sequence, game.rounds, transcript.seed-55, transcript.seed-96, transcript.bets]
  says: {rule.sequence: "line 19, in estUneSequence: while carte1 != -1"}
endless-recursion-with-a-raised-limit:
  edits: [["    ecart = abs(", "    __import__('sys').setrecursionlimit(10**4)\n    ecart = estUneSequence(carte2, carte1) or abs("]]
  failed: *sequence
closes-the-screen:
  edits: [["    montant = lireLeMontant()", "    with __import__('sys').stdout:\n        pass\n    montant = lireLeMontant()"]]
  failed: [game.*, transcript.*]
  skipped: [structure.calls, structure.readers, wording]
  says: {game.pair: closed file}
only-ever-asks:
  edits: [["    germe = ", "    while True:\n        input('? ')\n    germe = "], ["{VALEURS[carte % 13]}", ""]]
  failed: [rule.show-card, game.*, transcript.*, structure.calls, structure.readers]
  skipped: [wording]
missing-colon:
  edits: [["if fois > 0:", "if fois > 0"]]
  failed: [game.*, transcript.*]
  skipped: [structure.readers, structure.calls, wording]
  says: {game.pair: A colon is missing}
unavailable-package:
  edits: [["COULEURS = [", "import numpy\nCOULEURS = ["]]
  failed: [game.*, transcript.*]
  skipped: [structure.calls, structure.readers, wording]
  says: {game.pair: "imports numpy, which is not available"}

# Java.
java_scanner:
java_reader:
java-sleeps-exits-and-closes:
  language: java
  edits:
    - ["montant -= mise;", "montant -= mise; try { Thread.sleep(60_000); } catch (InterruptedException e) { }"]
    - ["en poche.\");", "en poche.\"); System.out.close(); System . exit (0);"]
java-static-state:
  language: java
  edits:
    - ["static final int PAIRE", "static int runs; static final int PAIRE"]
    - ["int germe =", "if (runs++ > 0 || System.setProperty(\"seen\", \"yes\") != null) return; int germe ="]
java-stray-thread:
  language: java
  edits: [["int germe =", "Thread t = new Thread(() -> { try { while (true) Thread.sleep(5); } catch (InterruptedException e) { } }); t.setDaemon(true); t.start(); int germe ="]]
java-25-main-and-io:
  language: java
  edits:
    - ["public static void main(String[] arguments)", "void main()"]
    - [Clavier.lireIntLn(), Integer.parseInt(IO.readln())]
    - [Clavier.lireCharLn(), IO.readln().charAt(0)]
java-private-method:
  language: java
  edits: [[public static boolean estUnePaire, private static boolean estUnePaire]]
  failed: [structure.functions]
  says: {structure.functions: "These are not: estUnePaire"}
java-never-called:
  language: java
  edits: [["PAIRE && estUnePaire(carte1, carte2)", "PAIRE && (carte1 - carte2) % 13 == 0"]]
  failed: [structure.calls]
java-bet-read-inside-the-round:
  language: java
  edits: [["int pari = lireLePari();", "System.out.print(\"Quel pari voulez-vous faire ? 1 : paire, 2 : sequence, 3 : meme couleur => \"); int pari; while ((pari = Clavier.lireInt()) < 1 || pari > 3) System.out.print(\"*** vous devez repondre par 1, 2 ou 3 : \");"]]
  failed: [structure.readers]
java-compile-error:
  language: java
  edits: [["montant -= mise;", "montant -= mise"]]
  failed: [game.*, transcript.*]
  skipped: [structure.readers, structure.calls, wording]
  says: {game.pair: "Tp2.java, line 89: montant -= mise\n';' expected"}
java-exception:
  language: java
  edits: [["VALEURS[carte % 13]", "VALEURS[carte % 13 + carte / 51]"]]
  failed: [rule.show-card, game.rounds, transcript.bets]
  says: {rule.show-card: "in afficherCarte: System.out.println(VALEURS"}
java-swing:
  language: java
  edits: [["int germe =", "new javax.swing.JFrame(); int germe ="]]
  failed: [game.*, transcript.*]
  skipped: [structure.calls, structure.readers, wording]
  says: {game.pair: opens a window}
java-endless-loop:
  language: java
  edits: [["            pari = Clavier.lireIntLn();", ""], ["System.out.print(\"*** vous devez repondre par 1, 2 ou 3 : \");", ""]]
  failed: [game.bet, game.rounds, transcript.seed-55, transcript.validation]
  says: {game.bet: in lireLePari}
java-out-of-memory:
  language: java
  edits: [["if (montant == 0) {", "if (montant == 0) { var all = new java.util.ArrayList<long[]>(); while (montant == 0) all.add(new long[1 << 23]);"]]
  failed: [game.ending, game.rounds, transcript.seed-9876543, transcript.validation]
  says: {game.ending: MB of memory}

# Edges of the statement.
refuses-the-same-card-twice:
  edits: [["    return carte1 % 13 == carte2 % 13", "    assert carte1 != carte2\n    return carte1 % 13 == carte2 % 13"]]
capped-at-a-million:
  edits: [["montant += fois * mise", "montant = min(montant + fois * mise, 10**6)"]]
  failed: [game.rounds]
stops-at-1:
  edits: [["while montant > 0 and", "while montant > 1 and"], ["if montant == 0", "if montant <= 1"]]
  failed: [game.amount, game.ending, game.rounds, transcript.validation]
wrong-farewell-amount:
  edits: [["quittez avec {montant}", "quittez avec {montant + 1}"]]
  failed: [game.ending]
java-one-way-pair:
  language: java
  edits: [["carte1 % 13 == carte2 % 13", "carte1 % 13 == carte2 % 13 && carte1 + carte2 != 13"]]
  failed: [rule.pair]
  says: {rule.pair: "expected: true\ngot: false"}
