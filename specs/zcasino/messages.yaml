arithmetic:
  fr: "Vous aviez {before}, vous misez {stake} sur le {number}, la bille tombe sur le {draw} : vous devriez avoir {expected}, et vous affichez {shown}."
  en: "You had {before}, bet {stake} on {number}, the ball fell on {draw}: you should have {expected}, you show {shown}."
arithmetic-later:
  fr: "Vous aviez {before}, vous misez {stake} sur le {number}, la bille tombe sur le {draw} : vous devriez avoir {expected}, et le tour suivant part de {shown}."
  en: "You had {before}, bet {stake} on {number}, the ball fell on {draw}: you should have {expected}, and the next round starts from {shown}."
arithmetic-hidden:
  fr: "Vous aviez {before}, vous misez {stake} sur le {number}, la bille tombe sur le {draw} : vous devriez avoir {expected}. Le solde n'est pas affiché, mais le joueur a ensuite {shown} à perdre."
  en: "You had {before}, bet {stake} on {number}, the ball fell on {draw}: you should have {expected}. The balance is not shown, but the player then has {shown} to lose."
announced:
  fr: "Vous misez {stake} sur le {number}, la bille tombe sur le {draw} : le gain est de {due}, et ce n'est pas ce que vous annoncez."
  en: "You bet {stake} on {number}, the ball fell on {draw}: the gain is {due}, which is not what you announce."
announced-loss:
  fr: "Vous misez {stake} sur le {number}, la bille tombe sur le {draw} : la perte est de {due}, et ce n'est pas ce que vous annoncez."
  en: "You bet {stake} on {number}, the ball fell on {draw}: the loss is {due}, which is not what you announce."
nothing-paid:
  fr: Le programme n'affiche ni gain ni solde, et aucune perte ne ruine le joueur. La mise ne sert à rien.
  en: The program shows neither a gain nor a balance, and no loss ruins the player. The stake has no effect.
reading:
  fr: Votre programme paie {rate} fois la mise pour la même couleur, ce qui est accepté.
  en: Your program pays {rate} times the stake for the same colour, which is accepted.
range:
  fr: Votre roulette tire {count} numéros, de {low} à {high}. Il en faut 50, de 0 à 49.
  en: Your wheel draws {count} numbers, from {low} to {high}. It needs 50, from 0 to 49.
uneven:
  fr: "Les numéros n'ont pas tous la même chance : le {pocket} sort moins souvent que d'autres."
  en: "The numbers are not equally likely: {pocket} comes up less often than others."
never-spun:
  fr: Le programme ne tire aucun numéro au hasard.
  en: The program draws no number at random.
spun-once:
  fr: La roulette ne tourne qu'une fois. Le même numéro sort à tous les tours.
  en: The wheel is only spun once. The same number comes up in every round.
spun-again:
  fr: Un même tour dépend de plusieurs tirages. Gardez le numéro tiré dans une variable, et comparez toujours celle-ci.
  en: One round depends on several draws. Keep the number drawn in a variable, and always compare that.
never-shown:
  fr: Rien de ce que le joueur voit en partant ne dépend de son premier tour. Son solde n'est donc pas affiché.
  en: Nothing that the player sees on leaving depends on their first round, so their balance is not shown.
keeps-no-balance:
  fr: "Le joueur n'a pas de solde : aucun nombre affiché n'additionne ses gains et ses pertes, et aucune perte ne le ruine."
  en: "The player has no balance: no number shown adds up their gains and losses, and no loss ruins them."
only-gains:
  fr: Le programme se termine après un tour, sans afficher ce qu'il reste au joueur.
  en: The program ends after one round, without showing what the player has left.
shown-late:
  fr: "Le solde est affiché avant d'être mis à jour : le joueur part avec {balance}, et le dernier solde qu'il voit est {shown}."
  en: "The balance is shown before it is brought up to date: the player leaves with {balance}, and the last balance they see is {shown}."
number-not-asked:
  fr: Le joueur ne choisit pas son numéro. C'est le programme qui le tire au hasard.
  en: The player does not choose their number. The program draws it at random.
stake-asked-once:
  fr: La mise n'est demandée qu'une fois. Le joueur doit la choisir à chaque tour.
  en: The stake is only asked for once. The player must choose it in each round.
number-asked-once:
  fr: Le numéro n'est demandé qu'une fois. Le joueur doit le choisir à chaque tour.
  en: The number is only asked for once. The player must choose it in each round.
stops-at:
  fr: Le jeu s'arrête alors qu'il reste {balance} au joueur, qui pourrait encore miser.
  en: The game stops while the player has {balance} left, and could still bet.
ends-anyway:
  fr: Le jeu se termine après un tour, quel que soit le solde. Ce n'est donc pas la ruine qui l'arrête.
  en: The game ends after one round, whatever the balance. So it is not ruin that stops it.
never-broke:
  fr: Le joueur perd {stake}, et le jeu continue comme après une petite perte. Rien ne l'arrête à 0.
  en: The player loses {stake}, and the game goes on as after a small loss. Nothing stops it at 0.
all-in-refused:
  fr: Le joueur a {balance} et ne peut pas tout miser. Son solde n'arrive donc jamais à 0.
  en: The player has {balance} and cannot stake it all. So their balance never comes to 0.
new-game-forced:
  fr: Le joueur a tout perdu. Il reçoit un nouveau solde sans pouvoir refuser, et le jeu ne se termine pas.
  en: The player has lost everything. They get a new balance that they cannot decline, and the game does not end.
zero-is-played:
  fr: Une mise de 0 est jouée comme une autre. Le jeu ne s'arrête ensuite que parce qu'il n'a qu'un tour.
  en: A stake of 0 is played like any other. The game only ends then because it has a single round.
plays-nothing:
  fr: Le programme ne joue aucun tour. Quoi que l'on réponde, rien de ce qu'il affiche ne dépend d'un tirage.
  en: The program plays no round. Whatever is typed, nothing that it shows depends on a draw.
refuses-every-number:
  fr: Le programme repose cette question quel que soit le numéro saisi, de 0 à 49. Aucun tour ne peut être joué.
  en: The program asks this question again whatever number is typed, from 0 to 49. No round can be played.
never-changes:
  fr: Le solde reste à {balance}, que le tour soit gagné ou perdu.
  en: The balance stays at {balance}, whether the round is won or lost.
number-refused:
  fr: On ne peut pas miser sur le {number}.
  en: The number {number} cannot be played.
round-breaks:
  fr: Le tour ne va pas à son terme quand on mise sur le {number} et que la bille tombe sur le {draw}.
  en: The round does not finish when the bet is on {number} and the ball falls on {draw}.
one-round:
  fr: On ne peut pas jouer un deuxième tour.
  en: A second round cannot be played.
stops-early:
  fr: Le jeu s'arrête alors que le joueur a encore de l'argent et veut continuer.
  en: The game stops while the player still has money and wants to go on.
goes-on-broke:
  fr: Le joueur a tout perdu, et le jeu ne se termine pas.
  en: The player has lost everything, and the game does not end.
zero-goes-on:
  fr: Une mise de 0 ne met pas fin au jeu.
  en: A stake of 0 does not end the game.
final-not-shown:
  fr: Le joueur part avec {balance}, et ce solde n'est pas affiché après son dernier tour.
  en: The player leaves with {balance}, and that balance is not shown after their last round.
bad-stake-breaks:
  fr: La mise « {stake} » n'est pas refusée proprement.
  en: The stake “{stake}” is not refused cleanly.
bad-stake-played:
  fr: La mise « {stake} » est jouée, ou change le solde, au lieu d'être refusée.
  en: The stake “{stake}” is played, or changes the balance, when it should be refused.
asks-nothing:
  fr: Le programme se termine sans demander ni numéro ni mise.
  en: The program ends without asking for a number or a stake.

cannot-run:
  fr: Le programme a besoin d'un module ou d'un fichier que le correcteur n'a pas. Une personne l'essaiera.
  en: The program needs a module or a file that the grader lacks. A person will try it.
no-draw:
  fr: Aucune des réponses essayées ne mène à un tirage du module random ou secrets. Voici l'essai qui est allé le plus loin.
  en: None of the answers tried leads to a draw from random or secrets. This is the attempt that went furthest.
no-round:
  fr: Le correcteur n'a pas trouvé les réponses qui font jouer un tour. Voici l'essai qui est allé le plus loin.
  en: The grader did not find the answers that get a round played. This is the attempt that went furthest.
no-stake:
  fr: Le correcteur n'a pas pu établir quelle question demande la mise.
  en: The grader could not establish which question asks for the stake.
no-number:
  fr: Le correcteur n'a pas trouvé de question qui demande le numéro.
  en: The grader found no question that asks for the number.
no-balance:
  fr: Le correcteur ne trouve pas le solde parmi les nombres affichés après ce tour.
  en: The grader cannot find the balance among the numbers shown after this round.
two-balances:
  fr: Le solde devrait être {expected}. Ce nombre est affiché, mais le solde semble être {shown}.
  en: The balance should be {expected}. That number is shown, but the balance seems to be {shown}.
unknown-range:
  fr: Le correcteur n'a pas pu établir quels numéros la roulette peut tirer.
  en: The grader could not establish which numbers the wheel can draw.
unknown-pocket:
  fr: Le correcteur n'a pas pu établir sur quel numéro la bille est tombée dans ce tour.
  en: The grader could not establish which number the ball fell on in this round.
assembled:
  fr: Le numéro semble construit à partir de plusieurs tirages, et le correcteur ne sait en choisir qu'un.
  en: The number seems to be built from several draws, and the grader can only choose one.
cannot-go-on:
  fr: Le correcteur n'a pas trouvé comment passer au tour suivant.
  en: The grader did not find how to go on to the next round.
cannot-go-broke:
  fr: Le correcteur n'arrive pas à miser tout le solde, et ne peut donc pas voir ce qui se passe à 0.
  en: The grader cannot stake the whole balance, so it cannot see what happens at 0.
never-at-zero:
  fr: Aucune des mises essayées n'amène le solde à 0. Le correcteur ne peut donc pas voir si le jeu s'arrête alors.
  en: None of the bets tried brings the balance to 0, so the grader cannot see whether the game ends there.
not-broke:
  fr: Le jeu continue après la perte de tout le solde, mais peut-être avec un nouveau solde.
  en: The game goes on after the whole balance is lost, but perhaps with a new balance.
