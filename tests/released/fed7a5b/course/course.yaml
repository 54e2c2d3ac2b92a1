format: 1
lang: fr
exercises:
  panier: {points: {rule.total: 7}, hidden: [rule.secret]}
