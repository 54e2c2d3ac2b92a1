"""Ce que possède un joueur : son tas, et les cartes qu'il a posées."""

from collections import deque
from dataclasses import dataclass, field

from cartes import Carte


@dataclass(slots=True, eq=False)
class Camp:
    tas: deque[Carte]
    posees: list[Carte] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.tas)

    def poser(self, nombre: int) -> int:
        """Pose des cartes et renvoie la valeur de la dernière."""
        self.posees += (self.tas.popleft() for _ in range(nombre))
        return self.posees[-1].valeur

    def ramasser(self, *camps: "Camp") -> None:
        for camp in camps:
            self.tas.extend(camp.posees)
            camp.posees.clear()

    def reprendre(self) -> None:
        self.tas.extendleft(self.posees)
        self.posees.clear()
