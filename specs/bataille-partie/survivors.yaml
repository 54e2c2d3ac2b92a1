- why: The two values differ at that point.
  lines: ["if self.tas1[posees - 1].valeur >= self.tas2[posees - 1].valeur:"]
