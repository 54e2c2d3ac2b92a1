"""Plays a game of bets on a draw, whatever its dialogue: `Table(Scout(trial, Game(…)))`."""
