def acronym(name)
    return "".join(word[0] for word in name.upper().split())
