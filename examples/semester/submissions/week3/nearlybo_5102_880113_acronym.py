def acronym(name):
    result = ""
    for word in name.split():
        if word.lower() != "of" and word.lower() != "the":
            result = result + word[0].upper()
    return result
