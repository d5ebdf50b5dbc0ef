"""Puts C code between a program and the OpenCL loader, to watch it or to play another device."""

from support.product import execute

WORDS = ", ".join(f"long {letter}" for letter in "abcdefghi")
HOOK = """
int hook_{name}({words}) __asm__("{name}");
int hook_{name}({words})
{{
    int (*real)({words}) = dlsym(RTLD_NEXT, "{name}");
    int status = real(a, b, c, d, e, f, g, h, i);
    {after}
    return status;
}}
"""


def intercepting(folder, **hooks):
    """For a run with --no-sandbox. A hook follows its call, whose arguments are a to i."""
    source = "#include <CL/cl.h>\n#include <dlfcn.h>\n#include <stdio.h>\n" + "".join(
        HOOK.format(name=name, words=WORDS, after=after) for name, after in hooks.items()
    )
    library = folder / "hooks.so"
    done = execute(["gcc", "-D_GNU_SOURCE", "-shared", "-fPIC", "-xc", "-", "-o", library], source)
    assert done.returncode == 0, done.stderr
    return {"LD_PRELOAD": str(library)}
