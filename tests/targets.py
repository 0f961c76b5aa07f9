"""How a benchmark prints a figure beside its target."""


def show(what, figure, target, met):
    print(f"{what:<62} {figure:>14}   target {target}{'' if met else '   MISS'}", flush=True)
