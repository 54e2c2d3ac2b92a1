- why: The two values differ at that point.
  lines: ["if self.tas1[posees - 1].valeur >= self.tas2[posees - 1].valeur:"]
- why: No seed is known whose 52 cards end in a draw. game.endless and rule.short test draws on the class.
  lines: ['print(f"Match nul en {partie.nb_plis} plis.")']
