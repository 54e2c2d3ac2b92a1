- id: two-rounds
  text: |
    Bienvenue au ZCasino ! Vous avez 100 $.

    Votre mise (0 pour partir) : «10»
    Votre numéro : «7»
    La bille s'arrête sur le 24, noir.
    Vous avez 90 $.

    Votre mise (0 pour partir) : «abc»
    Tapez un nombre entier de 0 à 90.

    Votre mise (0 pour partir) : «500»
    Tapez un nombre entier de 0 à 90.

    Votre mise (0 pour partir) : «5»
    Votre numéro : «49»
    La bille s'arrête sur le 48, noir.
    Vous avez 85 $.

    Votre mise (0 pour partir) : «0»
    Vous quittez la table avec 85 $.

- id: broke
  text: |
    Bienvenue au ZCasino ! Vous avez 100 $.

    Votre mise (0 pour partir) : «100»
    Votre numéro : «50»
    Tapez un nombre entier de 0 à 49.
    Votre numéro : «1»
    La bille s'arrête sur le 24, noir.
    Vous avez 0 $.
    Vous quittez la table avec 0 $.
