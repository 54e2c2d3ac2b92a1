# Your code goes here.
