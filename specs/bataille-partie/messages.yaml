conserved:
  fr: Des cartes ont disparu ou se sont dédoublées.
  en: Cards have vanished or doubled.
