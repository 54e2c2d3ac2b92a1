"""A console run: arguments, files, the end of the input, draws, and what comes of it."""

import pytest
from support import running

from graders.checks.calls.requests import sweep
from graders.running import sandbox as sandboxes
from graders.running.dialogue import END_OF_INPUT, Run

BEST = sandboxes.choose("auto")
NOT_PLAIN = "import io\n"
ALMOST_ONE = 1 - 2**-53


@pytest.fixture(params=["", NOT_PLAIN], ids=["reused", "forked"])
def prelude(request):
    return request.param


def test_arguments_and_files_belong_to_one_run(prelude):
    source = prelude + (
        "import os, sys\n"
        "print(sys.argv, sorted(os.listdir()))\n"
        "if sys.argv[1:]:\n"
        "    out = open('out.txt', 'w')\n"
        "    out.write(open(sys.argv[1]).read().upper())\n"
        "    os.remove('old')\n"
    )
    with running(source, BEST, others={"old": b""}) as program:
        run = program.run(Run(arguments=("d/é.txt",), files={"d/é.txt": "été".encode()}))
        assert run.outputs == ["['main.py', 'd/é.txt'] ['d', 'main.py', 'old']\n"]
        assert (run.written, run.removed) == ({"out.txt": "ÉTÉ".encode()}, ["old"])
        run = program.run(Run())
        assert (run.outputs, run.written) == (["['main.py'] ['main.py', 'old']\n"], {})


def test_an_abandoned_run_writes_nothing_later():
    source = "log = open('log', 'a')\nlog.write('x')\ninput()"
    with running(source, BEST, others={"log": b"0"}) as program:
        assert program.play([]).is_waiting
        assert program.play([""]).written == {"log": b"0x"}


def test_large_files_that_differ_at_the_end_still_differ():
    with running("open('f', 'w').write('x' * 2_000_000 + input())", BEST) as program:
        first, second = (program.play([line]).written["f"] for line in "ab")
    assert first != second


@pytest.mark.parametrize("name", ["../x", "/x", "a//b", "C:x", ""])
def test_a_data_file_stays_in_the_folder(name):
    with pytest.raises(ValueError, match="relative name"):
        Run(files={name: b""})


@pytest.mark.parametrize(
    ("source", "status", "output"),
    [
        ("pass", 0, ""),
        ("import sys\nsys.exit('Too few')", 1, "Too few\n"),
        ("exit(3)", 3, ""),
        ("import os\nprint('a', flush=True)\nos._exit(4)", 4, "a\n"),
        ("1 / 0", 1, ""),
        ("import sys\nsys.stdout.close()\nprint(1)", 1, ""),
        ("import threading\nthreading.Thread(target=lambda: 1 / 0).start()", 1, ""),
        ("input()", None, ""),
    ],
)
def test_exit_status(source, status, output):
    with running(source, BEST) as program:
        run = program.play([])
    assert (run.status, run.outputs) == (status, [output])


@pytest.mark.parametrize(
    "reader",
    [
        "lines = sys.stdin.read().split()",
        "lines = [line.strip() for line in sys.stdin]",
        "lines = []\ntry:\n  while True: lines.append(input())\nexcept EOFError: pass",
    ],
)
def test_the_end_of_the_input_lasts(reader):
    with running(f"import sys\n{reader}\nprint(lines, sys.stdin.read())", BEST) as program:
        run = program.play(["a", "b", END_OF_INPUT])
        assert (run.inputs, run.outputs[-1]) == (["a", "b", END_OF_INPUT], "['a', 'b'] \n")
        run = program.play(["a", END_OF_INPUT, "c", END_OF_INPUT])
        assert run.outputs[-1] == "['a'] c\n\n"


def test_a_loop_on_the_end_of_the_input(prelude):
    with running(prelude + "while True:\n  try: input('?')\n  except: pass", BEST) as program:
        assert program.play([END_OF_INPUT]).ending.limit == "eof"
        assert program.play(["a"]).outputs == ["?", "?"]


def test_a_conversation_starts_with_the_lines_of_its_run():
    with running("import sys\nprint(input(), input(), sys.argv[1])", BEST) as program:
        run = program.converse(lambda prompt: str(prompt.step), run=Run(("a",), ("c",)))
    assert run.outputs[-1] == "a 1 c\n"


def test_every_way_to_roll_a_die_agrees():
    ways = [
        "random.randint(1, 6)",
        "random.randrange(1, 7)",
        "random.randrange(6) + 1",
        "random.choice(range(1, 7))",
        "random.choices([1, 2, 3, 4, 5, 6])[0]",
        "random.choices(range(1, 7), [1] * 6)[0]",
        "random.sample(range(1, 7), k=1)[0]",
        "int(random.uniform(1, 7 - 1e-9))",
        "int(random.random() * 6) + 1",
        "secrets.randbelow(6) + 1",
        "secrets.choice('123456')",
        "random.SystemRandom().randint(1, 6)",
        "random.Random(42).randint(1, 6)",
    ]
    with running("", BEST) as program:
        for way in ways:
            source = f"import random, secrets\nprint(*({way} for _ in range(7)))"
            program.rewrite({"main.py": source.encode()})
            run = program.run(Run(draws=(0, 0.4, ALMOST_ONE)))
            assert run.outputs == ["1 3 6 2 3 6 5\n"], way


def test_every_way_to_deal_agrees():
    ways = [
        "hand = random.sample(deck, 5)",
        "random.shuffle(deck)\nhand = deck[:5]",
        "hand = [deck.pop(random.randrange(len(deck))) for _ in range(5)]",
    ]
    hands = set()
    with running("", BEST) as program:
        for way in ways:
            source = f"import random\ndeck = list(range(300))\n{way}\nprint(hand)"
            program.rewrite({"main.py": source.encode()})
            hands.add(program.run(Run(draws=(0.5, 0.5, 0))).outputs[0])
    (hand,) = hands
    assert hand.startswith("[150, 149, 0, ")


def test_draws_tell_their_range_and_leave_the_seed_alone(prelude):
    source = prelude + "from random import *\nprint(randint(0, 49), uniform(2, 3), choice('ab'))"
    with running(source, BEST) as program:
        seeded = program.play(["1"]).outputs
        draws = program.run(Run(draws=(0.5,))).draws
        assert [(d.size, d.low, d.high) for d in draws] == [(50, 0, 49), (0, 2, 3), (2, None, None)]
        assert program.converse(lambda _: None, lambda _: 0).outputs == ["0 2.0 a\n"]
        assert program.play(["2"]).outputs == seeded == ["24 2.7579544029403023 b\n"]


def test_a_traced_run_tells_its_lines_and_who_printed_what():
    source = "def f(n):\n  print('n', n)\nif input('?'):\n  f(1)\nelse:\n  f(2)\nprint('end')"
    with running(source, BEST) as program:
        run = program.run(Run(("a",)), trace=True)
        assert not program.play(["a"]).reached
    assert [line for _, line in run.reached] == [1, 2, 3, 4, 7]
    assert [
        (run.outputs[p.step][p.start : p.end], [place.line for place in p.stack])
        for p in run.printers
    ] == [("?", [3]), ("n 1\n", [4, 2]), ("end\n", [7])]


def test_every_clock_is_the_virtual_one():
    source = """
        import time
        from datetime import date, datetime, timezone
        print(date.today(), datetime.now().year, datetime.today().year, time.strftime("%Y"))
        print(time.localtime().tm_year, time.ctime()[-4:], repr(datetime.now(timezone.utc))[:22])
    """
    with running(source, BEST) as program:
        assert program.play([]).outputs == [
            "2023-11-14 2023 2023 2023\n2023 2023 datetime.datetime(2023\n"
        ]


def test_a_module_changed_under_another_name_is_fresh_in_each_run_and_load():
    with running(
        "import math\nm = math\nm.pi += 1\nprint(m.pi)\nf = lambda: m.pi", BEST
    ) as program:
        assert {program.play([line]).outputs[0][:4] for line in "ab"} == {"4.14"}
        for _ in range(2):
            program.load()
            assert sweep(program, "f", [[]])[0].value < 5


def test_watched_functions_are_seen_in_any_thread():
    source = "import threading\ndef f(): return ['a']\nthreading.Thread(target=f).start()"
    with running(source, BEST) as program:
        run = program.play([], ["f"])
    assert (run.called, run.returned("f")) == (["f"], ["a"])


def test_asyncio_sleeps_on_the_virtual_clock_too():
    source = """
        import asyncio
        async def say(text, delay): print(await asyncio.sleep(delay, text))
        async def main(): await asyncio.gather(say("b", 60), say(input(), 30))
        asyncio.run(main())
    """
    with running(source, BEST) as program:
        assert program.play(["a"]).outputs == ["", "a\nb\n"]


def test_a_run_that_the_kernel_ends_is_told_in_full_after_sound_ones():
    source = "print('a')\ninput()\nprint('b')\nprint(9 ** int(input()) > 0)\ninput()\n"
    with running(source, BEST) as program:
        for power in "12345":
            assert program.play(["", power]).outputs == ["a\n", "b\n", "True\n"]
        run = program.play(["", "9" * 9, ""])
    assert (run.outputs, run.ending.limit) == (["a\n", "b\n", ""], "cpu")
