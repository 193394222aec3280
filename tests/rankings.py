"""Random rankings for property tests."""


def random_ranking(rng, items="ABCDEFGHIJ", *, least=0, most=7, ties=0.3):
    groups = []
    for item in rng.sample(list(items), rng.randint(least, most)):
        if groups and rng.random() < ties:
            groups[-1] += (item,)
        else:
            groups.append((item,))
    return tuple(groups)
