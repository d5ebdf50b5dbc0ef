"""A teacher's lesson, and the marks that `blockcl grade` gives."""

import json

from support import blocks as b
from support.blocks import compare, element, name, size, when
from support.product import blockcl

n, i = name("n"), name("i")
DOUBLING = {"parameters": {"n": [9, 40]}, "inputs": {"a": {}}, "outputs": {"b": {}}}


def doubling(*blocks, sizes=n):
    """A project with the lesson's names. `a` shows 1, 2, 3 and so on."""
    return b.project(
        b.parameter("n", 8),
        b.array("a", "int", sizes, b.formula("i", i + 1), role="input"),
        b.array("b", "int", b.same_as("a")),
        *blocks,
    )


def for_each(*body):
    return b.parallel("i", b.same_as("b"), *body)


def double(source="a", target="b"):
    return for_each(b.store(target, [i], element(source, i) * 2))


def by_kernel(*body, group=4):
    """The kernel's body has `a`, `b` and a guarded `i`."""
    guarded = when(compare(i, "<", size("b")), list(body))
    parameters = [b.takes("a", "int", 1), b.takes("b", "int", 1)]
    return doubling(
        b.launch("k", size("b"), name("a"), name("b"), group=group, fit="AT_LEAST"),
        b.kernel("k", parameters, b.declare("i", b.work_item()), guarded),
    )


def write_lesson(folder, solution=None, top=(), **grade):
    folder.mkdir(parents=True, exist_ok=True)
    scheme = {"format": 1, "grade": {**DOUBLING, **grade}, **dict(top)}
    (folder / "lesson.json").write_text(json.dumps(scheme, indent=1))
    (folder / "en.md").write_text("# Twice\n\nDouble `a`.\n")
    (folder / "start.xml").write_text(doubling())
    (folder / "solution.xml").write_text(solution or doubling(double()))
    return folder


def marks(lesson, answers, folder, *flags):
    """The result of each answer, under its key."""
    files = [folder / f"answer{number}.xml" for number in range(len(answers))]
    for file, answer in zip(files, answers.values()):
        file.write_text(str(answer))
    reply = json.loads(blockcl("grade", lesson, *files, "--json", *flags).stdout)
    assert [result["file"] for result in reply["results"]] == list(map(str, files)), reply
    return dict(zip(answers, reply["results"]))


def errors_of(result):
    return [item for item in result["diagnostics"] if item["severity"] == "error"]


def verdict(result):
    """The codes of its errors, or "passed"."""
    codes = sorted({item["code"] for item in errors_of(result)})
    assert result["passed"] == (not codes)
    return " ".join(codes) or "passed"


def assert_verdicts(lesson, cases, folder):
    """A case is a verdict and an answer. Returns the results."""
    results = marks(lesson, {key: answer for key, (_, answer) in cases.items()}, folder)
    wrong = {key: result for key, result in results.items() if verdict(result) != cases[key][0]}
    assert not wrong, json.dumps(wrong, indent=1, ensure_ascii=False)
    return results
