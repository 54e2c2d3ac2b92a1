"""A teacher's own exercises, made with `grade new --from`, and model-labelled answers to them."""

from support import cli

from graders.course import write_files

MEAN = '''\
def moyenne(notes):
    """
    >>> moyenne([12, 8])
    10.0
    >>> moyenne([5, 6, 19])
    10.0
    """
    assert notes
    cumul_secret = sum(notes)
    return cumul_secret / len(notes)
'''
ACCOUNT = """\
class Compte:
    def __init__(self, solde):
        self.solde = solde

    def retirer(self, montant):
        if montant > self.solde:
            raise ValueError
        reste_secret = self.solde - montant
        self.solde = reste_secret
"""
COUNT = """\
import sys
with open(sys.argv[1], encoding="utf-8") as fichier_secret:
    lignes = fichier_secret.read().splitlines()
with open("longues.txt", "w", encoding="utf-8") as sortie:
    for ligne in lignes:
        if len(ligne) > 4:
            print(ligne, file=sortie)
print("Lignes :", len(lignes))
"""
FARE = """\
age_secret = int(input("Votre âge ? "))
print("Le billet coûte", 5 if age_secret < 12 else 9, "euros")
"""
# The solution, its examples and options; then a right answer, and the edit that makes it wrong.
LESSONS = {
    "moyenne": (
        (MEAN, "", []),
        "def moyenne(xs):\n    total = 0\n    for x in xs:\n        total += x\n    return total / len(xs)\n",
        ("total / len", "total // len"),
    ),
    "compte": (
        (
            ACCOUNT,
            ">>> c = Compte(10)\n>>> c.retirer(4)\n>>> c.solde\n6\n>>> c.retirer(7)\nValueError\n",
            [],
        ),
        ACCOUNT.replace("reste_secret", "r"),
        ("montant > self", "montant >= self"),
    ),
    "lignes": (
        (COUNT, "$ python lignes.py mots.txt\nLignes : 3\n", []),
        COUNT.replace("fichier_secret", "f"),
        ("> 4", "> 5"),
    ),
    "tarif": (
        (FARE, "$ python tarif.py\n«8»\n\n$ python tarif.py\n«30»\n", ["--wording", "free"]),
        'n = int(input("How old are you? "))\nprint(f"Please pay {9 if n >= 12 else 5}.")\n',
        (">= 12", "> 12"),
    ),
}
STATEMENT = "# La moyenne\n\nÉcrivez `moyenne(notes)`. <script>window.hit = 1</script>\n"
HIDDEN = """\
def secret_check(trial):
    trial.fail("hidden_secret")
"""


def teach(folder):
    """Returns the course, in which the assignment `semaine` holds them all."""
    course = folder / "cours"
    for name, ((solution, examples, options), _, _) in LESSONS.items():
        texts = {f"{name}.py": solution, "examples.txt": examples, "statement.md": STATEMENT}
        texts |= {"mots.txt": "été\nhiver\nprintemps\n"} if name == "lignes" else {}
        write_files(folder / name, {n: text.encode() for n, text in texts.items()})
        options = options + ["--examples", "examples.txt"] * bool(examples)
        options += ["--statement", "statement.md"] * (name == "moyenne")
        done = cli(
            "new", name, "--from", f"{name}.py", "--course", course, *options, cwd=folder / name
        )
        assert done.returncode == 0, done.stderr
    (course / "specs/compte/checks.py").write_text(HIDDEN)
    with (course / "specs/compte/exercise.yaml").open("a") as spec:
        spec.write(
            "checks:\n  - {id: bonus.secret, title: x, points: 1, python: secret_check, hidden: true}\n"
        )
    weights = "{moyenne: 2, compte: 1, lignes: 1, tarif: 1}"
    (course / "course.yaml").write_text(
        f"format: 1\npython: '3.11'\nassignments:\n  semaine: {{title: Semaine 3, exercises: {weights}}}\n"
    )
    return course
