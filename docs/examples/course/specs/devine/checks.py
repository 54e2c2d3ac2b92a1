from collections.abc import Sequence

from graders import Dialogue, Prompt, Trial, follow


def play(trial: Trial, index: int, guesses: Sequence[int]) -> Dialogue:
    """Force the draw's outcome number `index`, and type the guesses."""

    def answer(prompt: Prompt) -> str | None:
        return str(guesses[prompt.step]) if prompt.step < len(guesses) else None

    run = trial.converse(answer, lambda draw: index if draw.size else (index + 0.5) / 100)
    if not run.draws:
        trial.undecided(trial.say("no-draw"), run)
    return run


def secret(trial: Trial, index: int) -> int:
    """By experiment, since the program may add to what it draws."""
    wins = [g for g in (index, index + 1, index + 2) if play(trial, index, [g]).has_exited]
    if not wins:
        trial.undecided(trial.say("no-win"), play(trial, index, [index + 1]))
    return index + 1 if len(wins) > 1 else wins[0]


def secret_range(trial: Trial) -> None:
    size = play(trial, 0, []).draws[0].size or 100
    if (secret(trial, 0), secret(trial, size - 1)) != (1, 100):
        trial.fail(trial.say("range"))


def ends(trial: Trial) -> None:
    target = secret(trial, 41)
    run = play(trial, 41, [10, 90, target + 1, target - 1, target])
    if len(run.inputs) < 5 or not run.has_exited:
        trial.fail(trial.say("ends", secret=target), run)


def clues(trial: Trial) -> None:
    too_low, too_high = play(trial, 70, [50]), play(trial, 20, [50])
    if too_low.outputs[-1] == too_high.outputs[-1]:
        trial.fail(trial.say("clues"), too_high)


def tries(trial: Trial) -> None:
    target = secret(trial, 41)
    short, long = (play(trial, 41, [10] * misses + [target]) for misses in (2, 4))
    followed = follow(short.outputs[-1], long.outputs[-1])
    if (3, 5) not in [(number.value, later) for number, later in followed]:
        trial.fail(trial.say("tries"), long)
