# The exercise's known mistakes, in its mistakes.yaml, are wrong submissions too.
beginner.py:
advanced:
wrong-deal-is-counted-once:
  edits: [["tas1 = paquet[0::2]", "tas1 = paquet[::-1][0::2]"], ["tas2 = paquet[1::2]", "tas2 = paquet[::-1][1::2]"]]
  failed: [rule.deal, game.console, transcript.examples]
  skipped: [wording]
no-limit:
  edits: [[" or self.nb_plis >= MAX_PLIS", ""]]
  failed: [game.endless]
  says: {game.endless: never ends}
one-trick-too-many:
  edits: [[">= MAX_PLIS", "> MAX_PLIS"]]
  failed: [game.endless]
both-short-is-a-win:
  edits: [["        if len(self.tas1) >= necessaires:", "        if len(self.tas1) >= len(self.tas2):"]]
  failed: [rule.short, game.console]
a-draw-announced-as-a-win:
  edits: [["if gagnant == NUL:", "if gagnant is None:"]]
  failed: [game.console]
shows-tricks-after-player-1-has-won:
  edits: [["a_afficher and not partie.est_finie()", "a_afficher and partie.tas1 and not partie.bloquee"]]
  failed: [game.console]
a-drawn-game-is-played-again:
  edits: [["        while not self.est_finie():", "        self.bloquee = False\n        while not self.est_finie():"]]
  failed: [rule.short, game.console]
