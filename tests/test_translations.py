"""Every diagnostic has a translation in every language, and the server uses it."""

import json
import re

import pytest

from errors import test_device_diagnostics, test_diagnostics, test_value_diagnostics
from support import blocks as b
from support.blocks import here, name as n
from support.messages import all_messages, messages_in, places_its_arguments, translations
from support.server import serving

LANGUAGES = ["pt-BR", "ja", "ru"]
MESSAGES = all_messages()
FAULTY = [
    b.project(*blocks)
    for module in (test_diagnostics, test_device_diagnostics, test_value_diagnostics)
    for _, _, *blocks in module.ERRORS + module.WARNINGS
]

# The Latin words that a Japanese or Russian message may hold, besides those of its project.
CODE_WORDS = re.compile(
    r"u?(char|short|int|long)\d*|(float|double)\d*|half|bool|global|local|private|constant|vload"
    r"|xyzw|lo|hi|even|odd|xFF|ID|[A-Z_]+\d*|cl_\w+|mutation|blockcl|blocks|data|csv|in|OpenCL"
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("projects")) as running:
        yield running


def diagnostics(server, path, xml, language):
    reply = server.request("POST", path, xml, Accept_Language=language).read()
    return json.loads(reply.splitlines()[-1])["diagnostics"]


def english_in(message, xml):
    own = set(re.findall(r"[A-Za-z]\w*", " ".join(re.findall(r'(?:">|type=")([^<"]*)', xml))))
    words = re.findall(r"[A-Za-z]\w+", message, re.ASCII)
    return [word for word in words if word not in own and not CODE_WORDS.fullmatch(word)]


def without_messages(found):
    return [{**item, "message": None} for item in found]


def test_the_extractor_finds_each_kind_of_message():
    source = r"""
        report_error(d, o, "a-code", "First %s, " "and more.", f(x) ? "some piece" : "s");
        const char *advice = "Do this."; // "Not a comment."
        return translate(d, "word") ? PHRASE("is marked") : "an article";
        buffer_printf(out, "unsigned char %s;\n", phrase("say \"%s\""));
    """
    assert list(messages_in(source)) == [
        *["First %s, and more.", "some piece", "Do this."],
        *["word", "is marked", "an article", 'say "%s"'],
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_translation_is_missing(language):
    known = translations(language)
    missing = [
        f"{json.dumps(text, ensure_ascii=False)} in {file}"
        for text, file in MESSAGES.items()
        if not known.get(text)
    ]
    assert not missing, "\n".join(["Missing:", *missing])


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_translation_is_stale(language):
    stale = [text for text in translations(language) if text not in MESSAGES]
    assert not stale, "\n".join(["No longer in the source:", *stale])


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_translation_places_its_arguments(language):
    pairs = translations(language).items()
    assert [pair for pair in pairs if not places_its_arguments(*pair)] == []


@pytest.mark.parametrize("language", ["ja", "ru"])
def test_faulty_programs_get_the_same_diagnostics_without_english(server, language):
    left = []
    for xml in FAULTY:
        english = diagnostics(server, "/api/generate", xml, None)
        translated = diagnostics(server, "/api/generate", xml, language)
        assert english and without_messages(translated) == without_messages(english)
        left += [item["message"] for item in translated if english_in(item["message"], xml)]
    assert not left, "\n".join(left)


@pytest.mark.parametrize(
    "header, start",
    [
        (None, "This divides"),
        ("en-US,ja;q=0.5", "This divides"),
        ("de", "This divides"),
        ("", "This divides"),
        ("pt-BR", "Isto divide"),
        ("PT", "Isto divide"),
        ("ru-RU,ru;q=0.9,en;q=0.8", "Здесь деление"),
    ],
)
def test_the_first_language_of_the_header_counts(server, header, start):
    xml = b.project(b.show(b.number(1) // 0))
    assert diagnostics(server, "/api/generate", xml, header)[0]["message"].startswith(start)


def test_a_name_is_never_translated(server):
    found = diagnostics(server, "/api/generate", b.project(b.show(n("a number"))), "ru")
    assert found[0]["message"].startswith("Имя «a number» здесь неизвестно.")


def test_a_refusal_is_translated(server):
    response = server.request("GET", "/api/blocks", Authorization=None, Accept_Language="ja")
    [found] = json.load(response)["diagnostics"]
    assert (response.status, found["code"]) == (401, "bad-token")
    assert found["message"].startswith("トークンがないか")


FAILING_RUNS = [
    (
        "ru",
        "out-of-bounds",
        'В "a list" нет элемента 3. Элементы нумеруются от 0 до 2.',
        b.array("a list", "int", 3),
        b.parameter("count", 9),
        b.count("i", 0, n("count"), here(b.show(b.element("a list", n("i"))))),
    ),
    (
        "ja",
        "launch-size",
        "10個のワークアイテムを4個ずつのグループで実行できません: 10は4で割り切れません。",
        b.parameter("n", 10),
        here(b.launch("k", n("n"), group=4)),
        b.kernel("k", []),
    ),
    ("ru", "requirement", "It is empty.", here(b.require(False, "It is empty."))),
]


@pytest.mark.parametrize("case", FAILING_RUNS, ids=lambda case: case[1])
def test_a_failing_run_is_translated_but_for_the_users_words(server, case):
    language, code, message, *blocks = case
    assert diagnostics(server, "/api/run", b.project(*blocks), language) == [
        {"severity": "error", "code": code, "message": message, "block": "here"}
    ]
