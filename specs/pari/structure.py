from graders import (
    Trial,
    require_calls,
    require_functions,
    require_own_functions,
    require_public_static,
)

from .games import BETS, LOSING, MONEY, PAIR, RULES, Round, game, seed_where


def functions(trial: Trial) -> None:
    require_functions(trial, ["afficherCarte", *RULES.values()])
    require_public_static(trial)


def calls(trial: Trial) -> None:
    # A stake equal to its bet gets there even if the two are asked in the wrong order.
    is_in_order = trial.result("game.cards").status == "passed"
    rounds = {bet: Round(bet) if is_in_order else Round(bet, bet) for bet in BETS}
    runs = {
        name: game(seed_where(kind), MONEY, [rounds[bet] for bet in (kind, *BETS)]).inputs
        for kind, name in RULES.items()
    }
    require_calls(trial, {"afficherCarte": runs[RULES[PAIR]], **runs})


def readers(trial: Trial) -> None:
    questions = {1: "amount", 2: "answer", 3: "bet", 4: "stake"}
    require_own_functions(
        trial,
        [LOSING, MONEY, "o", PAIR],
        {step: trial.say(name) for step, name in questions.items()},
        retries={1: -1, 2: "k", 3: 9, 4: -1},
    )


def read_stake(trial: Trial) -> None:
    if not trial.defines("lireLaMise"):
        return
    program = trial.load()
    trial.expect(program.lireLaMise(5, typed=[6, -1, 5]), 5)
    trial.expect(program.lireLaMise(5, typed=[0]), 0)
    trial.expect(program.lireLaMise(0), -1)
