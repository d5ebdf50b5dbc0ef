"""Every text of the blocks and of the page has a translation that fits it."""

import functools
import json
import re
from html.parser import HTMLParser

import pytest

from support.product import ROOT

LANGUAGES = ["pt-BR", "ja", "ru"]
ATTRIBUTES = {"title", "aria-label", "placeholder", "alt"}
VOID_ELEMENTS = set("area base br col embed hr img input link meta source track wbr".split())
HOLE = re.compile(r"%\d+|\{\w+\}")
CALL = re.compile(r"(?<![\w$])(?<![^.]\.)(?<!function )t\(")
LITERAL = re.compile(r"""\s*(['"])((?:\\.|(?!\1)[^\\\n])*)\1\s*[,)]""")


def no_key_twice(pairs):
    keys = [key for key, _ in pairs]
    assert len(set(keys)) == len(keys), sorted({key for key in keys if keys.count(key) > 1})
    return dict(pairs)


@functools.cache
def load(name, folder="blocks"):
    text = (ROOT / folder / f"{name}.json").read_text(encoding="utf-8")
    return json.loads(text, object_pairs_hook=no_key_twice)


def categories():
    return [load(name) for name in load("index")["categories"]]


def has_words(text):
    return any(character.isalpha() for character in HOLE.sub("", text))


def rows(entry):
    """Each message with its parts. Blockly has its own for a built-in block."""
    row = 0
    while f"message{row}" in entry and not entry.get("builtIn"):
        yield entry[f"message{row}"], entry.get(f"args{row}", [])
        row += 1


def labels(part, category):
    """Types, and functions without a label, are words of the code."""
    options = part.get("options", [])
    if not isinstance(options, str):
        return [label for label, _ in options]
    shared = load("index")["options"].get(options, [])
    group = [each for each in category.get("functions", []) if each.get("group") == options]
    return [label for label, value in shared if label != value] + [
        each["label"] for each in group if "label" in each
    ]


def block_texts():
    """Each text with the type of its block, or None outside a block."""
    for category in categories():
        yield None, category["name"]
        for entry in category["blocks"]:
            for message, parts in rows(entry):
                yield entry["type"], message
                for part in parts:
                    yield from ((entry["type"], label) for label in labels(part, category))
            if "label" in entry.get("repeat", {}):
                yield entry["type"], entry["repeat"]["label"]
            yield entry["type"], entry["tooltip"]
        yield from ((None, function["help"]) for function in category.get("functions", []))
    yield from ((None, meaning) for meaning in load("index")["words"].values())


class StaticText(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.texts = []
        self.is_skipped = [False]
        self.feed(html)

    def add(self, text):
        if has_words(text) and not self.is_skipped[-1]:
            self.texts.append(" ".join(text.split()))

    def handle_starttag(self, tag, attrs):
        self.is_skipped.append(
            self.is_skipped[-1] or tag in ("script", "style") or ("translate", "no") in attrs
        )
        for name, value in attrs:
            if name in ATTRIBUTES:
                self.add(value or "")
        if tag in VOID_ELEMENTS:
            self.is_skipped.pop()

    def handle_endtag(self, tag):
        if tag not in VOID_ELEMENTS:
            self.is_skipped.pop()

    def handle_data(self, data):
        self.add(data)


def unescape(literal):
    def character(match):
        code = match[1]
        return chr(int(code[1:], 16)) if code[1:] else {"n": "\n", "t": "\t"}.get(code, code)

    return re.sub(r"\\(u[0-9a-fA-F]{4}|.)", character, literal)


def calls_of_t(source):
    """The line of each call, and its text, or None if that is not one literal."""
    for call in CALL.finditer(source):
        literal = LITERAL.match(source, call.end())
        yield source.count("\n", 0, call.start()) + 1, literal and unescape(literal[2])


def calls_in_the_editor():
    for path in sorted((ROOT / "web" / "src").rglob("*.ts")):
        for line, text in calls_of_t(path.read_text(encoding="utf-8")):
            yield f"{path.relative_to(ROOT)}:{line}", text


def page_texts():
    static = StaticText((ROOT / "web" / "index.html").read_text(encoding="utf-8")).texts
    return [(None, text) for text in static + [text for _, text in calls_in_the_editor() if text]]


TEXTS = {"blocks": block_texts, "page": page_texts}
each_file = pytest.mark.parametrize(
    "kind, language", [(kind, language) for kind in TEXTS for language in LANGUAGES]
)


def fail_for(faults, heading):
    if faults:
        pytest.fail(f"{heading}:\n{json.dumps(faults, ensure_ascii=False, indent=2)}", False)


@each_file
def test_no_translation_is_missing(kind, language):
    table = load(f"{kind}.{language}", "locales")
    missing = {text: "" for _, text in TEXTS[kind]() if has_words(text) and not table.get(text)}
    fail_for(missing, f"locales/{kind}.{language}.json lacks")


@each_file
def test_no_translation_is_stale(kind, language):
    texts = list(TEXTS[kind]())
    keys = {text for _, text in texts} | {f"{block}|{text}" for block, text in texts if block}
    stale = [key for key in load(f"{kind}.{language}", "locales") if key not in keys]
    fail_for(stale, f"Nothing uses these keys of locales/{kind}.{language}.json")


@each_file
def test_a_translation_has_the_holes_of_its_text(kind, language):
    different = {
        key: translation
        for key, translation in load(f"{kind}.{language}", "locales").items()
        if sorted(HOLE.findall(key)) != sorted(HOLE.findall(translation))
    }
    fail_for(different, "The holes differ")


def saved_order(message, parts):
    """Blockly saves a block's fields in the order in which they stand, and then its sockets."""
    placed = [parts[int(number) - 1] for number in re.findall(r"%(\d+)", message)]
    named = [part for part in placed if "name" in part]
    return sorted(named, key=lambda part: part["type"].startswith("input_"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_fields_and_sockets_each_keep_their_order(language):
    """Then a project has the same XML in every language, and sockets read in evaluation order."""
    table = load(f"blocks.{language}", "locales")
    reordered = {}
    for entry in (entry for category in categories() for entry in category["blocks"]):
        for message, parts in rows(entry):
            key = f"{entry['type']}|{message}"
            translation = table.get(key) or table.get(message) or message
            if saved_order(translation, parts) != saved_order(message, parts):
                reordered[key] = translation
    fail_for(reordered, "A field may pass a socket, but not another field, nor a socket a socket")


def test_t_is_only_given_literals():
    fail_for([place for place, text in calls_in_the_editor() if text is None], "Not a literal")


def test_calls_of_t_are_found_however_they_are_written():
    source = r"""function t(text) { split('no'); list.at(0); other.t('no'); }
        t('One'); [...t("It's {n}", { n })]; `${t(
          'A \'b\'\n\u2026',
        )}`;
        t(name); t('a' + b); t(`c`);"""
    found = [(2, "One"), (2, "It's {n}"), (2, "A 'b'\n…"), (5, None), (5, None), (5, None)]
    assert list(calls_of_t(source)) == found


def test_static_text_is_found_outside_untranslated_elements():
    html = """<p title="Tip">Two
        words <img alt="Picture" /><b translate="no" title="no"><br><i>no</i></b> × </p>
        <input placeholder="Hint" value="no"><script>no</script>Last<hr>"""
    assert StaticText(html).texts == ["Tip", "Two words", "Picture", "Hint", "Last"]
