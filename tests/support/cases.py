"""Programs with the lines that they must print. Several tests go over the same cases."""

from support import blocks as b
from support.product import compile_kernel_strictly, generate, output_of


def case(*blocks, prints, warnings=()):
    return {"xml": b.project(*blocks), "lines": prints, "warnings": warnings}


def on_both_sides(setup, *results, top=()):
    """Each result is a type, a value and its printed form. Both sides work them out."""
    types = list(dict.fromkeys(result[0] for result in results))
    work = [
        *setup,
        *[b.store(f"{kind}s", [index], value) for index, (kind, value, _) in enumerate(results)],
    ]
    shown = [b.show(b.element(f"{kind}s", index)) for index, (kind, _, _) in enumerate(results)]

    def side(statement):
        return b.repeat(
            1, *[b.array(f"{kind}s", kind, len(results)) for kind in types], statement, *shown
        )

    return case(
        *top,
        side(b.repeat(1, *work)),
        side(b.parallel("item", 1, *work)),
        prints=[result[2] for result in results] * 2,
    )


def check_case(entry, folder):
    assert output_of(entry["xml"], warnings=entry["warnings"]).splitlines() == entry["lines"]
    if "__kernel" in generate(entry["xml"], folder)[1]:
        compile_kernel_strictly(folder)
