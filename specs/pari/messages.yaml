amount: {fr: du montant de départ, en: the starting amount}
answer: {fr: de la réponse o ou n, en: the answer o or n}
bet: {fr: du pari, en: the bet}
stake: {fr: de la mise, en: the stake}
