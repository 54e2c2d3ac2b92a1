# Model-labelled by reading each program. `unjudged` checks are debatable, or left to a person.
all_prompts_alike.py: {}
asked_balance_yes_continues.py: {}
balance_never_shown.py: {failed: [game.final-balance], unjudged: [bonus.stake-limit, game.balance-carried, game.broke, game.exact-number, game.loss, game.same-colour]}
balance_reset_each_round.py: {failed: [game.balance-carried], unjudged: [game.broke]}
both_on_one_line.py: {}
colour_as_well_as_number.py: {}
crash_at_startup.py: {failed: [game.draw-range, game.all-numbers, game.exact-number, game.same-colour, game.loss, game.balance-carried, game.broke, game.stop, game.final-balance, bonus.integer-stake, bonus.stake-limit], says: {game.loss: stopped on an error}}
crash_on_letters_negative_stake.py: {failed: [bonus.integer-stake]}
draw_compared_with_stake.py: {failed: [game.same-colour], unjudged: [game.loss]}
draw_outside_loop.py: {failed: [game.draw-range]}
english_whole_words.py: {}
floats_replay_after_loss_only.py: {}
goes_on_when_broke.py: {failed: [game.broke, bonus.stake-limit]}
hidden_balance_tabs.py: {}
lose_half.py: {failed: [game.same-colour, bonus.integer-stake], says: {game.same-colour: 'the ball fell on 26: you should have'}}
miser_in_number_prompt.py: {}
name_and_menu.py: {}
no_balance.py: {failed: [game.final-balance, bonus.integer-stake], unjudged: [bonus.stake-limit, game.balance-carried, game.broke, game.exact-number, game.loss, game.same-colour]}
print_then_input_capitals_only.py: {}
python2.py: {failed: [game.draw-range, game.all-numbers, game.exact-number, game.same-colour, game.loss, game.balance-carried, game.broke, game.stop, game.final-balance, bonus.integer-stake, bonus.stake-limit], says: {game.loss: This is Python 2 code}}
random_balance_replay_r_q.py: {}
refuses_0_and_49.py: {failed: [game.all-numbers]}
replay_when_broke_only.py: {unjudged: [game.broke]}
result_and_balance_in_prompt.py: {}
save_file_replay_before_round.py: {}
secrets_draw_not_shown.py: {}
several_modules: {}
shared_input_helper.py: {}
shuffle_before_bet_rules_offer.py: {}
spinning_animation_decoys.py: {}
syntax_error.py: {failed: [game.draw-range, game.all-numbers, game.exact-number, game.same-colour, game.loss, game.balance-carried, game.broke, game.stop, game.final-balance, bonus.integer-stake, bonus.stake-limit]}
windows_crlf_latin1: {failed: [game.draw-range, bonus.integer-stake]}
wrong_colour_rule.py: {failed: [game.same-colour]}
wrong_exact_payout.py: {failed: [game.exact-number]}
wrong_range.py: {failed: [game.draw-range]}
zero_stake_refused.py: {failed: [game.stop]}
amorce.py: {failed: [bonus.integer-stake]}
recursif.py: {failed: [game.stop]}
menu_classe.py: {failed: [game.stop]}
confirme.py: {failed: [game.stop]}
age.py: {failed: [game.draw-range, game.stop, bonus.integer-stake]}
mise_mini.py: {failed: [game.stop]}
dix.py: {failed: [game.stop, bonus.integer-stake]}
vingt_deduit.py: {failed: [game.exact-number, game.same-colour, game.stop]}
dans_prompt.py: {}
a_la_sortie.py: {failed: [game.stop, bonus.integer-stake]}
deduit_juste.py: {failed: [game.stop]}
stats.py: {}
nu.py: {failed: [bonus.integer-stake, bonus.stake-limit, game.broke]}
milliers.py: {failed: [game.stop]}
english.py: {failed: [game.draw-range, game.stop]}
cadre.py: {failed: [game.stop]}
vraies_couleurs.py: {failed: [game.same-colour, game.stop, bonus.integer-stake]}
listes.py: {failed: [game.stop]}
un_cinquante.py: {failed: [game.draw-range, game.all-numbers, game.stop]}
pret.py: {failed: [game.stop, bonus.integer-stake]}
miser_depart.py: {failed: [game.stop]}
chaine.py: {failed: [game.exact-number, game.stop, bonus.integer-stake]}
eval.py: {failed: [game.draw-range, bonus.integer-stake]}
inaccessible.py: {failed: [game.exact-number, game.stop]}
plante_couleur.py: {failed: [game.same-colour, game.stop]}
plante_plein.py: {failed: [game.exact-number, bonus.integer-stake]}
un_tour.py: {failed: [game.balance-carried, bonus.integer-stake, bonus.stake-limit]}
remis_a_neuf.py: {failed: [game.balance-carried, game.stop, bonus.integer-stake]}
toujours_vrai.py: {failed: [game.stop, game.broke]}
amorce_rejouer.py: {failed: [game.stop, bonus.integer-stake]}
meme_numero.py: {failed: [game.stop], unjudged: [game.balance-carried]}
animation.py: {failed: [game.stop]}
priorite.py: {failed: [game.same-colour, game.stop, bonus.integer-stake]}
deux_if.py: {failed: [game.exact-number, game.stop, bonus.stake-limit]}
couleur_demandee.py: {failed: [game.stop]}
une_ligne.py: {}
plafond.py: {failed: [bonus.stake-limit, game.stop]}
apres_perte.py: {failed: [game.draw-range, game.all-numbers, game.stop, bonus.integer-stake]}
retard.py: {failed: [game.final-balance, game.stop, bonus.integer-stake]}
zero_confirme.py: {unjudged: [game.broke]}
tirage_unique.py: {failed: [game.draw-range, game.stop, bonus.integer-stake]}
nb_tours.py: {failed: [game.stop, game.broke, bonus.integer-stake]}
menu_pari.py: {failed: [game.stop]}
ecrase.py: {failed: [game.exact-number, game.same-colour, game.stop, bonus.integer-stake]}
pair_mise.py: {failed: [game.same-colour, game.loss, game.stop]}
crash_after_the_retry.py: {failed: [game.draw-range, game.stop, bonus.integer-stake]}
no_loss_on_even_numbers.py: {failed: [game.draw-range, game.loss, bonus.integer-stake, bonus.stake-limit]}
pocket_before_a_changing_word.py: {}
balance_never_updated.py: {failed: [game.exact-number, game.same-colour, game.loss, game.balance-carried], unjudged: [game.broke]}
three_draws_a_round.py: {failed: [game.same-colour, game.broke, game.stop, bonus.integer-stake, bonus.stake-limit], says: {game.same-colour: several draws}}
colour_of_the_stake_balance_in_prompt.py: {failed: [game.all-numbers, game.same-colour, game.loss]}
minimum_stake_saved_scores: {failed: [game.stop]}
top_up_when_broke: {failed: [game.draw-range], unjudged: [game.broke]}
history_newest_first.py: {}
before_and_after.py: {}
emoji_random_balance.py: {}
shuffled_wheel_with_neighbours.py: {}
apostrophe_thousands.py: {}
wheel_keeps_its_position.py: {}
pockets_grouped_by_colour.py: {}
gauge_towards_a_goal.py: {}
draw_sealed_before_the_bet.py: {}
half_as_a_fraction.py: {}
the_houses_balance_too.py: {}
hundred_sided_die.py: {}
digit_in_the_text_above: {}
random_bits_redrawn.py: {failed: [bonus.integer-stake], unjudged: [game.draw-range, game.exact-number]}
tens_and_units.py: {score: [0, 0], undecided: 20, unjudged: [bonus.integer-stake, bonus.stake-limit]}
keep_the_same_number.py: {failed: [bonus.integer-stake]}
keep_the_same_stake.py: {unjudged: [game.broke]}
maximum_stake.py: {failed: [game.all-numbers, game.stop, bonus.integer-stake]}
capital_words_asked_twice.py: {}
a_word_to_spin.py: {failed: [game.draw-range]}
loss_shown_before_the_spin.py: {failed: [game.stop, bonus.integer-stake]}
shown_twice_loss_forgotten.py: {failed: [bonus.integer-stake], unjudged: [game.loss, game.broke]}
draw-let-slip-before-the-bet:
  edits: [["        tirage = randrange(50)\n", ""], ["        mise = lire", "        tirage = randrange(50)\n        print(tirage)\n        mise = lire"]]
unseen-pockets-in-another-order:
  edits: [["randrange(50)", "randrange(50) * 17 % 50"], [" sur le {tirage}, {'rouge' if tirage % 2 else 'noir'}", ""]]
  unjudged: [game.exact-number, game.same-colour]
