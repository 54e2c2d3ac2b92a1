"""The script plays a whole game for two, in its own words, and names its true winner."""

import random
import re

from graders import Dialogue, Trial, require_sound

_GAMES = 16
_BANK = r"(?:la |le |the )?(?:banque|donneur|croupier|bank|dealer)"
_WINS = r"(?:a gagn|gagne|remporte|l'emporte|wins|won|has won)"
_WINNER = (
    r"\b(?:gagnante?s?|vainqueurs?|victoire|winners?)(?:\(s\))?(?: est| sont| is| are| de| pour)?"
)


def script(trial: Trial) -> None:
    watched = ["jouer_tour", "donner_carte", "recevoir", "gagnants", "marquer_points"]
    runs = (trial.play(answers * 20, watched) for answers in ("nnn", "ooo", "onn"))
    first = next(runs)
    if _is_a_whole_game(first) or any(map(_is_a_whole_game, runs)):
        _require_true_winner(trial)
        return
    if not first.inputs:
        require_sound(trial, first)
    if first.has_exited:
        trial.fail(trial.say("no-game"))
    trial.undecided(trial.say("unknown-questions"))


def _is_a_whole_game(run: Dialogue) -> bool:
    """The bank needs two turns at least. A design need not go through recevoir or jouer_tour."""
    is_dealt = bool({"jouer_tour", "donner_carte"}.intersection(run.called))
    is_judged = bool({"gagnants", "marquer_points"}.intersection(run.called))
    is_long_enough = len(run.receivers("jouer_tour")) != 1
    is_shown = run.has_exited and bool("".join(run.outputs).strip())
    return is_dealt and is_judged and _has_two_players(run) and is_long_enough and is_shown


def _has_two_players(run: Dialogue) -> bool:
    """The student's own trials may come first, so the last bank's game is also looked at alone."""
    served, banks = run.receivers("recevoir"), run.receivers("marquer_points")[-1:]
    banks = banks or run.receivers("gagnants")[-1:]
    start = max(served.index(banks[0]) - 2, 0) if banks and banks[0] in served else 0
    return bool({len(set(served)), len(set(served[start:]))} & {0, 3})


def _require_true_winner(trial: Trial) -> None:
    """Only where `gagnants` gives one name, and the script plainly says that others have won."""
    chance = random.Random(0)
    decks = ([chance.random() for _ in range(52)] for _ in range(_GAMES))
    runs = [trial.play("n" * 60, ["gagnants"], deck) for deck in decks]
    games = [(run, run.returned("gagnants")) for run in runs if run.has_exited]
    names = {name for _, winners in games for name in winners if name.strip()}
    unnamed_wins = set()
    for run, winners in games:
        line, announced = _announcement(run, names)
        if len(winners) != 1 or not announced:
            continue
        others = announced - {winners[0].lower()}
        # The bank may go by another name in the script, but it is not two people.
        if others and all(re.fullmatch(_BANK, name) for name in announced):
            unnamed_wins.add(winners[0])
            others = others if len(unnamed_wins) > 1 else set()
        if others:
            trial.fail(trial.say("wrong-winner", winner=winners[0]), run, at=line)


def _announcement(run: Dialogue, names: set[str]) -> tuple[str, set[str]]:
    """The last line that says who has won, and those whom it names so."""
    known = "|".join([*map(re.escape, sorted(names, key=len, reverse=True)), _BANK])
    one = rf"\b(?:{known})(?!\w)"
    several = rf"{one}(?:(?:, | et | and ){one})*"
    said = rf"{_WINNER}[ :]+({several})(?![ :=]*\d)|^\W*({several}) {_WINS}(?!\w* 0)"
    for line in reversed("\n".join(run.outputs).split("\n")[-20:]):
        if match := re.search(said, line[:300], re.IGNORECASE):
            return line, set(re.findall(one, (match[1] or match[2]).lower(), re.IGNORECASE))
    return "", set()
