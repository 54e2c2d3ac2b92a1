format: 1
lang: fr
