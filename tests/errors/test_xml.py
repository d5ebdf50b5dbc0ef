"""Projects as people and editors save them, and files that are not projects."""

import re

import pytest

from support import blocks as b
from support import standard as s
from support.machine import prefix_of
from support.product import diagnostics_of, execute, generate, reply_of
from support.server import BLOCKCL

pytestmark = pytest.mark.sanitized

# As the editor saves it: each reference has the id of its declaration.
OWN = b.project(
    b.declare("média", 2).set(id="mean"),
    b.count(
        "i", 0, 3, b.show(b.join("é <&>\xa0", b.name("média", "mean"), b.name("i", "loop")))
    ).set(id="loop"),
    b.parallel("k", 4, b.declare("twice", b.name("k", "all:I") * 2)).set(id="all"),
    b.show(b.invoke("half", b.name("média", "mean"))).commented("two\nlines"),
    b.function("half", "float", [b.takes("x", "int").set(id="x")], b.returns(b.name("x", "x") / 2)),
)

# As Blockly saves it: each use of a variable has the id of an entry in <variables>.
STANDARD = (
    b.project(
        s.put(("média", "v1"), 2),
        s.count(("i", "v2"), 1, 3, 1, b.show(b.join("é <&>\xa0", s.get(("média", "v1")), "!"))),
        b.show(s.call("half", "x", s.get(("média", "v1")))).commented("two\nlines"),
        s.procedure("half", "x", result=s.get(("x", "v3")) / 2),
    )
    .replace('<arg name="x"', '<arg name="x" varid="v3"')
    .replace(
        "\n",
        '<variables><variable id="v1">média</variable><variable id="v2">i</variable>'
        '<variable id="v3">x</variable></variables>\n',
        1,
    )
)
CLEAN = {"own blocks": OWN, "standard blocks": STANDARD}

NAMESPACE = r' xmlns="[^"]*"'
ID = r' (var)?id="[^"]*"'


def declared(encoding, xml):
    return f'<?xml version="1.0" encoding="{encoding}"?>\n{xml}'


def as_cdata(xml):
    return xml.replace("two\nlines", "<![CDATA[two\nlines]]>").replace(
        "&lt;&amp;&gt;", "<![CDATA[<&>]]>"
    )


FORMS = {
    "byte-order mark": lambda xml: xml.encode("utf-8-sig"),
    "two byte-order marks": lambda xml: ("\ufeff" + xml).encode("utf-8-sig"),
    "UTF-16": lambda xml: declared("UTF-16", xml).encode("utf-16"),
    "UTF-16, undeclared": lambda xml: ("\ufeff" + xml).encode("utf-16-be"),
    "UTF-16, no mark": lambda xml: declared("UTF-16", xml).encode("utf-16-be"),
    "UTF-16's mark before another label": lambda xml: declared("UTF-8", xml).encode("utf-16"),
    "UTF-8's mark before another label": lambda xml: declared("KOI8-R", xml).encode("utf-8-sig"),
    "Latin-1, declared": lambda xml: declared("ISO-8859-1", xml).encode("latin-1"),
    "Chinese, declared": lambda xml: declared("GB18030", xml).encode("gb18030"),
    "DOS, declared far down": lambda xml: ("\n" * 300 + declared("IBM850", xml)).encode("cp850"),
    "UTF-8 labelled UTF-16": lambda xml: declared("UTF-16", xml),
    "CRLF": lambda xml: as_cdata(xml).replace("\n", "\r\n"),
    "CR": lambda xml: as_cdata(xml).replace("\n", "\r"),
    "blank lines first": lambda xml: "\r\n\n " + declared("UTF-8", xml),
    "no namespace": lambda xml: re.sub(NAMESPACE, "", xml),
    "XHTML's namespace": lambda xml: re.sub(
        NAMESPACE, ' xmlns="http://www.w3.org/1999/xhtml"', xml
    ),
    "namespace with a prefix": lambda xml: re.sub("(</?)", r"\1ns0:", xml).replace(
        "xmlns", "xmlns:ns0"
    ),
    "upper-case tags": lambda xml: re.sub(r"</?\w+", lambda tag: tag[0].upper(), xml),
    "upper-case attributes": lambda xml: re.sub(r' \w+="', lambda name: name[0].upper(), xml),
    "title for field": lambda xml: xml.replace("field", "title"),
    "&nbsp;": lambda xml: xml.replace("\xa0", "&nbsp;").replace("<block", "&nbsp;<block"),
    "&nbsp; around values": lambda xml: re.sub(">(2|média)<", r">&nbsp;\1 &nbsp;<", xml),
    "CDATA": as_cdata,
    "markup in a comment": lambda xml: xml.replace("\n", "<!-- <![CDATA[ -->", 1).replace(
        "\xa0", "&nbsp;"
    ),
    "no ids": lambda xml: re.sub(ID, "", xml),
    "one id for all": lambda xml: re.sub(ID, r' \1id="same"', xml),
    "empty ids": lambda xml: re.sub(ID, r' \1id=""', xml),
    "an old name with the right id": lambda xml: re.sub(
        "(<field[^>]* id=[^>]*>)média", r"\1a", xml
    ),
}

NOT_PROJECTS = {
    "empty": ("", "empty"),
    "cut off": (OWN[:200], "line 2"),
    "unclosed root": ("<xml>", "</xml>"),
    "wrong closing tag": ("<xml>\n\n<block type='text'></value></xml>", "line 3"),
    "JSON": ('{"blocks": {}}', "JSON"),
    "HTML": ("<html></html>", "<html>"),
    "binary": (b"PK\x03\x04\x00\x00", "binary"),
    "two roots": ("<xml/><xml/>", "malformed"),
    "DOCTYPE": ('<!DOCTYPE xml [<!ENTITY e "x">]><xml>&e;</xml>', "DOCTYPE"),
    "DOCTYPE in lower case": ("<!doctype html><xml/>", "DOCTYPE"),
    "DOCTYPE after a comment": ("<!-- a --><!DOCTYPE xml><xml/>", "DOCTYPE"),
    "DOCTYPE in UTF-16": ("<!DOCTYPE xml><xml/>".encode("utf-16"), "DOCTYPE"),
    "two encodings": ("<xml>\né\n".encode() + "é</xml>".encode("latin-1"), "line 3"),
    "Latin-1, undeclared": ("<xml>\né</xml>".encode("latin-1"), "as UTF-8, but line 2"),
    "UTF-16, no mark or declaration": ("<xml/>".encode("utf-16-be"), "without a byte-order mark"),
    "UTF-16, cut off": ("<xml>\n😀".encode("utf-16")[:-2], "as UTF-16LE, but line 2"),
    "UTF-8 labelled Latin-1": (declared("ISO-8859-1", "<xml>é</xml>"), "looks like UTF-8"),
    "not as declared": (declared("EUC-JP", "<xml>\né<").encode("latin-1"), "EUC-JP, but line 3"),
    "unknown encoding": (declared("none", "<xml>é</xml>").encode("latin-1"), "line 2"),
    "two mutations": (
        "<xml><block type='text_join'><mutation items='1'/>\n<mutation items='2'/></block></xml>",
        "line 2",
    ),
    "block without a type": ("<xml><block id='a' x='1' disabled='true'/></xml>", "no type"),
    "block in a wrapper": ("<xml><group><block type='text_print'/></group></xml>", "out of place"),
    "block directly in a block": (
        "<xml><block type='text_print'><block type='text'/></block></xml>",
        "out of place",
    ),
    "two blocks in one socket": (
        "<xml><block type='a'><next><block type='b'/><block type='c'/></next></block></xml>",
        "share one place",
    ),
}


@pytest.mark.parametrize("library", ["the system's", "2.13"])
def test_a_file_that_is_cut_off_anywhere_is_told_so(library):
    env = {}
    if library == "2.13":
        env["LD_LIBRARY_PATH"] = str(prefix_of("libxml2") / "lib")
        assert env["LD_LIBRARY_PATH"] + "/libxml2" in execute(["ldd", BLOCKCL], env=env).stdout
    whole = '<xml>\n<!-- a --><block type="text"><field name="TEXT">a &amp; b</field></block></xml>'
    for length in range(1, len(whole)):
        [error] = reply_of("check", whole[:length], env=env)["diagnostics"]
        assert "stops before its closing </xml>" in error["message"], whole[:length]


@pytest.fixture(scope="module", params=CLEAN)
def clean(request, tmp_path_factory):
    xml = CLEAN[request.param]
    code = generate(xml, tmp_path_factory.mktemp("clean"))
    assert re.search(r'print\("é <&>.+", (my::)?média, ', code[0]) and "// lines" in code[0]
    return xml, code


@pytest.mark.parametrize("form", FORMS)
def test_other_forms_give_the_same_code(form, clean, tmp_path):
    xml, code = clean
    assert FORMS[form](xml) != xml
    assert generate(FORMS[form](xml), tmp_path) == code


@pytest.mark.parametrize("form", NOT_PROJECTS)
def test_what_is_not_a_project_is_refused_with_its_cause(form):
    source, words = NOT_PROJECTS[form]
    reply = reply_of("check", source)
    assert (reply["status"], [item["code"] for item in reply["diagnostics"]]) == (1, ["bad-xml"])
    assert words in reply["diagnostics"][0]["message"]


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("fault", ['{"blocks": {}}', "<xml><block type='unheard_of'/></xml>"])
def test_a_fault_without_an_id_has_its_line(fault, line_break):
    source = line_break + declared("UTF-8", "\n" + fault).replace("\n", line_break)
    assert [(item["block"], item["line"]) for item in diagnostics_of(source)] == [(None, 4)]


@pytest.mark.parametrize(
    "declaration, codec, text",
    [
        ('version="1.0" encoding="Shift_JIS"', "cp932", "日本語 ① C:\\dir ~x"),
        ('version="1.0" encoding="shift_jis"', "ascii", "C:\\dir ~x"),
        ('version="1.0" encoding="ISO-8859-1"', "cp1252", "“é” 5 €"),
        ('version="1.0" encoding="ISO-8859-9"', "cp1254", "“ğ” 5 €"),
        ('version="1.0" encoding="GB2312"', "gbk", "简体 繁體"),
        ('version="1.0" encoding="EUC-KR"', "cp949", "한글 똠"),
        ('encoding="windows-1251"', "cp1251", "привет"),
    ],
)
def test_a_declared_encoding_is_read_as_a_browser_reads_it(declaration, codec, text, tmp_path):
    source = f"<?xml {declaration}?>" + b.project(b.show(1).commented(text))
    host, _ = generate(source.encode(codec), tmp_path)
    assert f"// {text}\n" in host


def test_equal_faults_on_one_line_are_all_reported():
    source = b.project(b.show(None), b.show(None)).replace("\n", "")
    assert [item["block"] for item in diagnostics_of(source)] == ["b1", "b2"]


@pytest.mark.parametrize("line_break", ["\n", "\r\n"])
@pytest.mark.parametrize("store", [b.declare, s.put])
def test_a_long_stack_loses_nothing(store, line_break, tmp_path):
    source = b.project(*[store(f"v{i}", i) for i in range(2000)]).replace("\n", line_break)
    host, _ = generate(source.encode("utf-16"), tmp_path)
    assert re.findall(r"v(\d+) = (\d+)", host) == [(str(i), str(i)) for i in range(2000)]
