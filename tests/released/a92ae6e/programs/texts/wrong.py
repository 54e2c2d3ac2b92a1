def minutes(time):
    hours, rest = time.split(":")
    return 60 * int(hours.strip("0") or 0) + int(rest)


def longest(words):
    return max(words)
