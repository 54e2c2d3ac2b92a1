def depth(text):
    return text.count("<")
