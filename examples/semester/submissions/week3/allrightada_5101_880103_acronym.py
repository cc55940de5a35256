def acronym(name):
    words = [w for w in name.split() if w.lower() not in ["of", "the"]]
    return "".join(w[0] for w in words).upper()
