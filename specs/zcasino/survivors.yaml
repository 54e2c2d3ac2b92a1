- why: The statement fixes no starting balance and no text, and does not ask to refuse 50.
  lines:
    - SOLDE_DE_DEPART = 100
    - print(f"Tapez un nombre entier de 0 à {int(maximum)}.")
    - print(f"Bienvenue au ZCasino ! Vous avez {solde} $.")
    - "case = lire_entier('Votre numéro : ', 50)"
    - print(f"La bille s'arrête sur le {tirage}, {'rouge' if tirage % 2 else 'noir'}.")
- why: Either line alone shows the final balance, which is all that the marks require.
  lines:
    - print(f"Vous avez {solde:.12g} $.")
    - print(f"Vous quittez la table avec {solde:.12g} $.")
