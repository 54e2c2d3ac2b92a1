def depth(text):
    opened, deepest = [], 0
    for sign in text:
        if sign == "<":
            opened.append(sign)
        elif sign == ">":
            opened.pop()
        deepest = max(deepest, len(opened))
    return deepest
