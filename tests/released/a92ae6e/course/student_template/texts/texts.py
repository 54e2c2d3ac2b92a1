def minutes(time):
    pass  # Your code goes here.


def longest(words):
    pass  # Your code goes here.
