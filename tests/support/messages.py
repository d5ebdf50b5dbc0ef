"""Finds the English texts that diagnostics are made of, and judges their translations."""

import errno
import json
import os
import re
import signal

from support.product import ROOT

STRING = r'"(?:\\.|[^"\\\n])*"'
TOKEN = re.compile(
    rf"//[^\n]*|#\s*(?:include|pragma)[^\n]*|'(?:\\.|[^'\\\n])*'|(?:{STRING}\s*)+|\w*\s*\(|\)"
)
CONVERSION = re.compile(r"%%|%[-+#0-9.*hlLjzt]*[a-zA-Z]")

# Every literal that these are given is a key.
MARKS = {"PHRASE", "phrase", "translate", "translate_printf"}
# Of what these are given, every literal of several words is.
REPORTS = {
    *"report_error report_warning refuse reject refuse_type require_host warn_about".split(),
    *"check submit submit_quietly".split(),
}
# Anywhere else, a sentence is, and so is a piece that starts with an article.
SENTENCE = re.compile(r"( ?[A-Z“]|%s |blockcl ).* .*[.?]( ?%s)?|(an?|the|An?|The) [^\n]*[^\s:]")

# What the C library says of the usual failures.
SYSTEM_TEXTS = [
    *map(os.strerror, [errno.ENOENT, errno.EACCES, errno.EISDIR, errno.ENOSPC, errno.EROFS]),
    *map(signal.strsignal, [signal.SIGSEGV, signal.SIGFPE, signal.SIGILL, signal.SIGPIPE]),
]


def words_of(english):
    return re.findall("[A-Za-z]{2,}", CONVERSION.sub(" ", english))


def messages_in(source, only_calls=False):
    calls = [""]
    for token in TOKEN.findall(source):
        if token.startswith('"'):
            text = "".join(part[1:-1] for part in re.findall(STRING, token))
            is_prose = " " in text and words_of(text) and not re.search(r"(?<!\\)\\n", text)
            text = re.sub(r'\\(["\\])', r"\1", text)
            if calls[-1] in MARKS and text:
                yield text
            elif is_prose and (calls[-1] in REPORTS or not only_calls and SENTENCE.fullmatch(text)):
                yield text
        elif token == ")":
            calls = calls[:-1] or [""]
        elif re.fullmatch(r"\w*\s*\(", token):
            calls.append(token[:-1].strip() or calls[-1])


def all_messages():
    """Each English text, with the first file that holds it."""
    found = dict.fromkeys(SYSTEM_TEXTS, "the C library")
    sources = list(ROOT.glob("server/**/*.[ch]"))
    for folder in ("core", "data", "opencl", "program"):
        sources += ROOT.glob(f"runtime/{folder}/*")
    sources.append(ROOT / "runtime/launcher/trace.cpp")
    for path in sorted(path for path in sources if path.parent.name != "cli"):
        # Their other sentences are part of generated code.
        writes_code = {"emit", "plain", "targets"} & set(path.relative_to(ROOT).parts)
        for text in messages_in(path.read_text(), only_calls=writes_code):
            found.setdefault(text, str(path.relative_to(ROOT)))
    for path in sorted(ROOT.glob("blocks/*.json")):
        for text in re.findall(rf'"needs":\s*({STRING})', path.read_text()):
            found.setdefault(json.loads(text), str(path.relative_to(ROOT)))
    return found


def translations(language):
    return json.loads((ROOT / f"locales/diagnostics.{language}.json").read_text())


def places_its_arguments(english, translation):
    """The same rule as in server/base/translation.c."""
    conversions = [match for match in CONVERSION.finditer(english) if match[0] != "%%"]
    known = set(range(1, len(conversions) + 1))
    endings = {
        number
        for number, match in enumerate(conversions, 1)
        if re.search("[A-Za-z]%s$", english[: match.end()])
    }
    return known - endings <= {int(n) for n in re.findall(r"\{(\d+)\}", translation)} <= known
