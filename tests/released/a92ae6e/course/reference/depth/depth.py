def depth(text):
    level = deepest = 0
    for sign in text:
        level += {"<": 1, ">": -1}.get(sign, 0)
        deepest = max(deepest, level)
    return deepest
