# Model-labelled by reading each program.
all_prompts_alike.py: {failed: [], unjudged: []}
asked_balance_yes_continues.py: {failed: [], unjudged: []}
balance_never_shown.py: {failed: [game.final-balance], unjudged: [game.all-numbers, game.exact-number, game.same-colour, game.loss, game.balance-carried, game.broke, bonus.integer-stake, bonus.stake-limit]}
balance_reset_each_round.py: {failed: [game.balance-carried], unjudged: [game.broke]}
both_on_one_line.py: {failed: [], unjudged: []}
colour_as_well_as_number.py: {failed: [], unjudged: []}
crash_at_startup.py: {failed: [game.draw-range, game.all-numbers, game.exact-number, game.same-colour, game.loss, game.balance-carried, game.broke, game.stop, game.final-balance, bonus.integer-stake, bonus.stake-limit], unjudged: []}
crash_on_letters_negative_stake.py: {failed: [bonus.integer-stake], unjudged: []}
draw_compared_with_stake.py: {failed: [game.same-colour], unjudged: [game.loss]}
draw_outside_loop.py: {failed: [game.draw-range], unjudged: []}
english_whole_words.py: {failed: [], unjudged: []}
floats_replay_after_loss_only.py: {failed: [], unjudged: []}
goes_on_when_broke.py: {failed: [game.broke, bonus.stake-limit], unjudged: []}
hidden_balance_tabs.py: {failed: [], unjudged: []}
lose_half.py: {failed: [game.same-colour, bonus.integer-stake], unjudged: []}
miser_in_number_prompt.py: {failed: [], unjudged: []}
name_and_menu.py: {failed: [], unjudged: []}
no_balance.py: {failed: [game.balance-carried, game.final-balance, bonus.integer-stake], unjudged: [game.all-numbers, game.exact-number, game.same-colour, game.loss, game.broke, bonus.stake-limit]}
print_then_input_capitals_only.py: {failed: [], unjudged: []}
python2.py: {failed: [game.draw-range, game.all-numbers, game.exact-number, game.same-colour, game.loss, game.balance-carried, game.broke, game.stop, game.final-balance, bonus.integer-stake, bonus.stake-limit], unjudged: []}
random_balance_replay_r_q.py: {failed: [], unjudged: []}
refuses_0_and_49.py: {failed: [game.all-numbers], unjudged: []}
replay_when_broke_only.py: {failed: [], unjudged: [game.broke]}
result_and_balance_in_prompt.py: {failed: [], unjudged: []}
save_file_replay_before_round.py: {failed: [], unjudged: []}
secrets_draw_not_shown.py: {failed: [], unjudged: []}
several_modules: {failed: [], unjudged: []}
shared_input_helper.py: {failed: [], unjudged: []}
shuffle_before_bet_rules_offer.py: {failed: [], unjudged: []}
spinning_animation_decoys.py: {failed: [], unjudged: []}
syntax_error.py: {failed: [game.draw-range, game.all-numbers, game.exact-number, game.same-colour, game.loss, game.balance-carried, game.broke, game.stop, game.final-balance, bonus.integer-stake, bonus.stake-limit], unjudged: []}
windows_crlf_latin1: {failed: [game.draw-range, bonus.integer-stake], unjudged: []}
wrong_colour_rule.py: {failed: [game.same-colour], unjudged: []}
wrong_exact_payout.py: {failed: [game.exact-number], unjudged: []}
wrong_range.py: {failed: [game.draw-range], unjudged: []}
zero_stake_refused.py: {failed: [game.stop], unjudged: []}
