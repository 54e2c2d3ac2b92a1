def minutes(time):
    hours, rest = time.split(":")
    return 60 * int(hours) + int(rest)


def longest(words):
    best = words[0]
    for word in words:
        if len(word) > len(best):
            best = word
    return best
