- why: The statement leaves the script's questions, decisions and display to the student.
  functions: [oui, installer_les_joueurs, afficher_les_mains, consulter, jouer_une_partie, main]
