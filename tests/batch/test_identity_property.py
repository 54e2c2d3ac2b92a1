"""Shuffle, add, remove and rename as one may: no work and no id ever passes to someone else."""

import random
import shutil
from itertools import product

import pytest
from week import write_texts

from graders.batch.folder import settings, sources, store
from graders.batch.identity.claims import claims
from graders.batch.identity.register import Register
from graders.batch.intake.roster import Roster

NAMES = [
    "Martin Léa", "Martin Léo", "Dupont Jean", "Dupont Jean-Pierre", "Thomas Martin",
    "Martin Thomas", "de la Tour Anne", "Latour Anne",
]  # fmt: skip
EVERYONE = [(n, name, group) for n, (name, group) in enumerate(product(NAMES, "AB"))]
LABELS = [
    "{name}", "{last}_{first}", "{name} {group}", "tp2-{first}-{last}", "login{n}", "{name} (1)",
    "{name} final", "{last}", "{name} et moi",
]  # fmt: skip


class School:
    def __init__(self, folder, seed):
        self.folder, self.random = folder, random.Random(seed)
        self.roster = self.random.sample(EVERYONE, 6)
        self.has_logins = self.random.random() < 0.5
        self.authors = {}
        """By (source, folder). A folder's name is never reused for someone else's work."""
        self.ids, self.people = {}, {}

    def change(self):
        present = [key for key in self.authors if self.folder.joinpath(*key).exists()]
        action = self.random.choice(
            ["sort", "enrol", "leave", "rename", "delete", "lose", *["hand in"] * 3]
        )
        if action == "sort":
            self.random.shuffle(self.roster)
        elif action == "enrol":
            newcomer = self.random.choice([p for p in EVERYONE if p not in self.roster])
            self.roster.insert(self.random.randrange(len(self.roster)), newcomer)
        elif action == "leave" and len(self.roster) > 2:
            self.roster.remove(self.random.choice(self.roster))
        elif action == "lose":
            shutil.rmtree(self.folder / "out/.croupier-batch")
        elif action == "hand in":
            self.hand_in(self.random.choice(self.roster), self.random.choice(["class", "late"]))
        elif present:
            key = self.random.choice(present)
            shutil.rmtree(self.folder.joinpath(*key))
            if action == "rename":
                self.hand_in(self.authors[key], key[0])

    def hand_in(self, person, source):
        n, name, group = person
        last, first = name.rsplit(" ", 1)
        label = self.random.choice(LABELS).format(
            n=n, name=name, group=group, last=last, first=first
        )
        if self.authors.setdefault((source, label), person) == person:
            write_texts(self.folder, {f"{source}/{label}/work.txt": str(n)})

    def run(self):
        rows = (
            f"{rank};{name};{group};{f'login{n}' if self.has_logins else ''}\n"
            for rank, (n, name, group) in enumerate(self.roster, 1)
        )
        texts = {"list.csv": "N°;Élève;Groupe;Login\n" + "".join(rows)}
        write_texts(self.folder, texts | {"class/Zed/work.txt": "z", "late/Yan/work.txt": "y"})
        roster = Roster(self.folder / "list.csv")
        clues = settings.clues_from([], roster.people)
        with store.opened(self.folder / "out") as out:
            sources.take_in(out, [self.folder / "class", self.folder / "late"], clues)
            found = claims(out.memory.handins, roster, Register(out.memory.people), clues, {})
            out.save()
        return found

    def check(self, found):
        assert len({claim.person.id for claim in found}) == len(found)
        for person, claim in zip(self.roster, found, strict=False):
            assert self.ids.setdefault(person, claim.person.id) == claim.person.id
            assert self.people.setdefault(claim.person.id, person) == person
        shown = set()
        for claim, handin in ((c, h) for c in found for h in c.handins):
            shown.add((handin.source, handin.label))
            author = self.authors.get((handin.source, handin.label))
            if claim.person.listed:
                assert self.people[claim.person.id] == author
                assert all(self.people.setdefault(name, author) == author for name in claim.ids)
        folders = [
            path for source in ("class", "late") for path in (self.folder / source).iterdir()
        ]
        assert shown == {(path.parent.name, path.name) for path in folders}


@pytest.mark.parametrize("seed", [*range(10), 29, 78])
def test_nothing_moves_to_someone_else(tmp_path, seed):
    school = School(tmp_path, seed)
    for _ in range(25):
        school.check(school.run())
        school.change()
    first, again = school.run(), school.run()
    assert first == again
