# Model-labelled by reading each program. `unjudged` checks are debatable, or left to a person.
all_prompts_alike.py: {}
asked_balance_yes_continues.py: {}
balance_never_shown.py: {failed: [game.final-balance]}
balance_reset_each_round.py: {failed: [game.balance-carried]}
both_on_one_line.py: {}
colour_as_well_as_number.py: {}
crash_at_startup.py: {failed: [game.*, bonus.*], says: {game.loss: stopped on an error}}
crash_on_letters_negative_stake.py: {failed: [bonus.integer-stake]}
draw_compared_with_stake.py: {failed: [game.same-colour, game.loss]}
draw_outside_loop.py: {failed: [game.draw-range]}
english_whole_words.py: {}
floats_replay_after_loss_only.py: {}
goes_on_when_broke.py: {failed: [game.broke, bonus.stake-limit]}
hidden_balance_tabs.py: {}
lose_half.py: {failed: [game.same-colour, bonus.integer-stake], says: {game.same-colour: 'the ball fell on 26: you should have'}}
miser_in_number_prompt.py: {}
name_and_menu.py: {}
no_balance.py: {failed: [game.balance-carried, game.broke, game.final-balance, bonus.integer-stake, bonus.stake-limit]}
print_then_input_capitals_only.py: {}
python2.py: {failed: [game.*, bonus.*], says: {game.loss: This is Python 2 code}}
random_balance_replay_r_q.py: {}
refuses_0_and_49.py: {failed: [game.all-numbers]}
replay_when_broke_only.py: {}
result_and_balance_in_prompt.py: {}
save_file_replay_before_round.py: {}
secrets_draw_not_shown.py: {}
several_modules: {}
shared_input_helper.py: {}
shuffle_before_bet_rules_offer.py: {}
spinning_animation_decoys.py: {}
syntax_error.py: {failed: [game.*, bonus.*]}
windows_crlf_latin1: {failed: [game.draw-range, bonus.integer-stake]}
wrong_colour_rule.py: {failed: [game.same-colour]}
wrong_exact_payout.py: {failed: [game.exact-number]}
wrong_range.py: {failed: [game.draw-range]}
zero_stake_refused.py: {failed: [game.stop]}
priming_read.py: {failed: [bonus.integer-stake]}
recursive.py: {failed: [game.stop]}
menu_in_a_class.py: {failed: [game.stop]}
confirms_the_bet.py: {failed: [game.stop]}
asks_the_age.py: {failed: [game.draw-range, game.stop, bonus.integer-stake]}
minimum_stake.py: {failed: [game.stop]}
purse_of_ten.py: {failed: [game.stop, bonus.integer-stake]}
purse_of_twenty_stake_taken.py: {failed: [game.exact-number, game.same-colour, game.stop]}
balance_in_the_prompt.py: {}
balance_shown_on_leaving.py: {failed: [game.stop, bonus.integer-stake]}
stake_taken_first.py: {failed: [game.stop]}
stats.py: {}
bare_numbers.py: {failed: [bonus.integer-stake, bonus.stake-limit, game.broke]}
thousands_separator.py: {failed: [game.stop]}
english.py: {failed: [game.draw-range, game.stop]}
framed_display.py: {failed: [game.stop]}
real_roulette_colours.py: {failed: [game.same-colour, game.stop, bonus.integer-stake]}
colour_lists.py: {failed: [game.stop]}
one_to_fifty.py: {failed: [game.draw-range, game.all-numbers, game.stop]}
loan_when_broke.py: {failed: [game.stop, bonus.integer-stake]}
start_worded_as_a_stake.py: {failed: [game.stop]}
number_kept_as_text.py: {failed: [game.exact-number, game.stop, bonus.integer-stake]}
eval.py: {failed: [game.draw-range, bonus.integer-stake]}
exact_branch_unreachable.py: {failed: [game.exact-number, game.stop]}
crash_on_same_colour.py: {failed: [game.same-colour, game.stop]}
crash_on_exact_number.py: {failed: [game.exact-number, bonus.integer-stake]}
one_round.py: {failed: [game.balance-carried, game.broke, game.stop, bonus.integer-stake, bonus.stake-limit]}
balance_reset.py: {failed: [game.balance-carried, game.stop, bonus.integer-stake]}
condition_always_true.py: {failed: [game.stop, game.broke]}
priming_read_and_replay.py: {failed: [game.stop, bonus.integer-stake]}
number_asked_once.py: {failed: [game.stop]}
animation.py: {failed: [game.stop]}
operator_precedence.py: {failed: [game.same-colour, game.stop, bonus.integer-stake]}
if_in_place_of_elif.py: {failed: [game.exact-number, game.stop, bonus.stake-limit]}
asks_the_colour.py: {failed: [game.stop]}
bet_on_one_line.py: {}
stake_capped.py: {failed: [bonus.stake-limit, game.stop]}
replay_after_a_loss.py: {failed: [game.draw-range, game.all-numbers, game.stop, bonus.integer-stake]}
balance_one_round_late.py: {failed: [game.final-balance, game.stop, bonus.integer-stake]}
zero_stake_confirmed.py: {}
one_draw_for_the_game.py: {failed: [game.draw-range, game.stop, bonus.integer-stake]}
asks_how_many_rounds.py: {failed: [game.stop, game.broke, bonus.integer-stake]}
menu_of_bets.py: {failed: [game.stop]}
balance_overwritten.py: {failed: [game.exact-number, game.same-colour, game.stop, bonus.integer-stake]}
parity_of_the_stake.py: {failed: [game.same-colour, game.loss, game.stop]}
crash_after_the_retry.py: {failed: [game.draw-range, game.stop, bonus.integer-stake]}
no_loss_on_even_numbers.py: {failed: [game.draw-range, game.loss, bonus.integer-stake, bonus.stake-limit]}
pocket_before_a_changing_word.py: {}
balance_never_updated.py: {failed: [game.exact-number, game.same-colour, game.loss, game.balance-carried, game.broke]}
three_draws_a_round.py: {failed: [game.same-colour, game.broke, game.stop, bonus.integer-stake, bonus.stake-limit], says: {game.same-colour: several draws}}
colour_of_the_stake_balance_in_prompt.py: {failed: [game.all-numbers, game.same-colour, game.loss]}
minimum_stake_saved_scores: {failed: [game.stop]}
top_up_when_broke: {failed: [game.draw-range]}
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
random_bits_redrawn.py: {failed: [bonus.integer-stake], unjudged: [game.exact-number]}
tens_and_units.py: {failed: [bonus.integer-stake]}
keep_the_same_number.py: {failed: [bonus.integer-stake]}
keep_the_same_stake.py: {}
maximum_stake.py: {failed: [game.all-numbers, game.stop, bonus.integer-stake]}
capital_words_asked_twice.py: {}
a_word_to_spin.py: {failed: [game.draw-range]}
loss_shown_before_the_spin.py: {failed: [game.stop, bonus.integer-stake]}
shown_twice_loss_forgotten.py: {failed: [game.loss, bonus.integer-stake], unjudged: [game.broke]}
just_begun.py: {failed: [game.*, bonus.*], says: {game.loss: plays no round}}
announces_a_wrong_gain.py: {failed: [game.exact-number, game.balance-carried, game.broke, game.stop, game.final-balance, bonus.integer-stake, bonus.stake-limit]}
settled_in_a_loop.py: {failed: [game.exact-number, game.same-colour, game.loss, game.balance-carried, bonus.integer-stake, bonus.stake-limit], unjudged: [game.stop]}
draw-let-slip-before-the-bet:
  edits: [["        tirage = randrange(50)\n", ""], ["        mise = lire", "        tirage = randrange(50)\n        print(tirage)\n        mise = lire"]]
unseen-pockets-in-another-order:
  edits: [["randrange(50)", "randrange(50) * 17 % 50"], [" sur le {tirage}, {'rouge' if tirage % 2 else 'noir'}", ""]]
  unjudged: [game.exact-number, game.same-colour]

# The balance, however it is shown.
a-loss-that-spares-a-dollar:
  edits: [["return -mise", "return 1 - mise"], ['partir) : ", solde)', 'partir) : ", solde + 1)']]
  failed: [game.loss, bonus.stake-limit]
  says: {game.loss: "You had 100, bet 10"}
a-fee-on-every-round:
  edits: [["solde += calculer", "solde += -2 + calculer"]]
  failed: [game.exact-number, game.same-colour, game.loss]
  says: {game.loss: "You had 100, bet 10"}
stake-taken-twice:
  edits: [["        tirage = ", "        solde -= mise\n        print(f'Vous avez {solde} $.')\n        tirage = "], ["3 * mise", "4 * mise"], ["mise / 2", "1.5 * mise"]]
  failed: [game.loss]
crash-after-the-stake-is-taken:
  edits: [["        tirage = ", "        solde -= mise\n        print(f'Vous avez {solde} $.')\n        tirage = "], ["3 * mise", "4 * mise"], ["mise / 2", "mise + moitie"], ["return -mise", "return 0"]]
  failed: [game.same-colour]
crash-on-a-loss:
  edits: [["return -mise", "return -mize"], ["reponse.isdecimal()", "reponse.lstrip('-').isdecimal()"]]
  failed: [game.loss]
balance-shown-before-the-payout:
  edits: [['print(f"Vous avez {solde:.12g} $.")', ""], ["        solde += ", "        print('Solde :', solde)\n        solde += "], [" avec {solde:.12g} $", ""]]
  failed: [game.final-balance]
  says: {game.final-balance: shown before it is brought up to date}
a-silent-and-wrong-win:
  edits: [["        solde += ", "        if tirage == case:\n            solde *= 2\n            continue\n        solde += "]]
  failed: [game.exact-number]
  says: {game.exact-number: the next round starts from 200}
a-wheel-of-ten:
  edits: [["randrange(50)", "randrange(10)"], ['numéro : ", 49)', 'numéro : ", 9)']]
  failed: [game.draw-range, game.all-numbers]
stake-asked-before-the-loop:
  edits: [['mise = lire_entier("\nVotre mise (0 pour partir) : ", solde)', ""], ["    while solde", "    mise = lire_entier('Mise : ', solde)\n    while solde"]]
  failed: [game.balance-carried]
  says: {game.balance-carried: only asked for once}
a-loss-that-pays:
  edits: [["return -mise", "return mise"]]
  failed: [game.loss]
  undecided: 2
  unjudged: [game.broke]
  says: {game.broke: None of the bets tried brings the balance to 0}
ends-with-a-dollar-unseen:
  edits: [["solde > 0", "solde > 1"], ['print(f"Vous avez {solde:.12g} $.")', ""], ["        mise = lire", "        print('Solde :', solde)\n        mise = lire"], [" avec {solde:.12g} $", ""]]
  failed: [game.broke]
balance-only-told-in-a-refusal:
  edits: [['print(f"Vous avez {solde:.12g} $.")', ""], [" avec {solde:.12g} $", ""], ["int(reponse) <= maximum", "(maximum != 49) <= int(reponse) <= maximum"]]
  failed: [game.stop, game.final-balance]
all-in-refused:
  edits: [['partir) : ", solde)', 'partir) : ", solde - 1)']]
  failed: [game.broke]
new-balance-without-asking:
  edits: [["    print(f\"Vous quittez", "        if solde == 0:\n            solde = 100\n            print('On remet ça.')\n    print(f\"Vous quittez"]]
  failed: [game.broke]
  says: {game.broke: cannot decline}
least-starting-sum:
  edits: [["    print(f\"Bienvenue", "    while not 2000 <= (solde := int(input('De 2000 à 9000 $ : '))) <= 9000:\n        pass\n    print(f\"Bienvenue"]]
replay-asked-again-elsewhere:
  edits: [["    print(f\"Vous quittez", "        suite = input('Encore ? ') if solde else 'no'\n        while suite not in ('yes', 'no'):\n            suite = input('Encore ? ')\n        if suite == 'no':\n            break\n    print(f\"Vous quittez"]]
only-the-first-outcome-is-folded:
  edits: [["randrange(50)", "max(randrange(-1, 50), 0)"], ["        print(f\"La bille", "        tirage and print(f\"La bille"]]
  unjudged: [game.draw-range]
leaves-on-a-word-and-only-then-tells:
  edits: [['print(f"Vous avez {solde:.12g} $.")', ""], ["(0 pour", "(fin pour"], ["        if reponse.isd", "        if reponse == 'fin':\n            return -1\n        if reponse.isd"], ["mise == 0", "mise < 0"]]
  failed: [game.stop]
goes-on-at-a-long-word:
  edits: [["    print(f\"Vous quittez", "        if solde and input('Alors ? ') != 'recommencer':\n            break\n    print(f\"Vous quittez"]]
a-name-and-a-digit-above-the-number:
  edits: [["    print(f\"Bienvenue", "    input('Vous êtes ? ')\n    print(f\"Bienvenue"], ["\"Votre numéro : \"", "\"Gain : 3 pour un.\\nFaites vos jeux \""]]
bare-pocket-on-too-large-a-wheel:
  edits: [["randrange(50)", "randrange(51)"], ["f\"La bille s'arrête sur le {tirage}, {'rouge' if tirage % 2 else 'noir'}.\"", "tirage"], ["        return mise / 2", "        print(mise / 2)\n        return mise / 2"]]
  failed: [game.draw-range]
no-limit-and-a-colour-that-pays-nothing:
  edits: [["return mise / 2", "return 0"], ['partir) : ", solde)', 'partir) : ", 10**9)'], ['print(f"Vous avez {solde:.12g} $.")', 'solde > 0 and print("Solde", solde)']]
  failed: [game.same-colour, bonus.stake-limit]
told-of-ruin-and-playing-on:
  edits: [["solde > 0", "solde >= 0"], ['partir) : ", solde)', 'partir) : ", 10**9)'], ['print(f"Vous avez {solde:.12g} $.")', 'print(f"Solde {solde}" if solde > 0 else "Ruiné")']]
  failed: [game.broke, bonus.stake-limit]
every-number-is-refused:
  edits: [['numéro : ", 49)', 'numéro : ", -1)']]
  failed: [game.*, bonus.*]
  says: {game.loss: whatever number is typed}
never-spins-and-has-a-function-to-spare:
  edits: [["def main", "def rejouer():\n    return input()\ndef main"], ["randrange(50)", "7"], ["        solde += calculer_gain(case, mise, tirage)\n", ""]]
  failed: [game.*, bonus.*]
a-currency-of-the-players-choice:
  edits: [["    print(f\"Bienvenue", "    unite = input('Quelle monnaie ? ')\n    print(f\"Bienvenue"], ["{solde:.12g} $", "{solde:.12g}{unite}"]]
a-loss-takes-everything-in-silence:
  edits: [["return -mise", "return -1000"], ['print(f"Vous avez {solde:.12g} $.")', 'solde > 0 and print("Solde", solde)'], [" avec {solde:.12g} $", ""]]
  failed: [game.loss]
  unjudged: [game.broke]
the-ball-is-glued-to-one-pocket:
  edits: [["randrange(50)", "7"]]
  failed: [game.draw-range]
  undecided: 18
  unjudged: ["game.[!d]*", bonus.*]
