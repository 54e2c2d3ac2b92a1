# Mutants that `grade verify --mutants` finds, and that are right programs all the same.
- why: The order of the two numbers makes no difference.
  lines: ["return max(b, a)", "print('Le plus grand est', plus_grand(second, premier))"]
