"""A project as a library, called from Python."""

import pytest

from run.all_cases import FEATURE_CASES
from support import blocks as b
from support import host as h
from support import standard as s
from support import values as v
from support.blocks import name as n
from support.layouts import LAYOUTS, laid_out
from support.product import EXAMPLES, example, output_of, reply_of

i = n("i")
SAXPY = b.project(
    b.parameter("a", 2, "float"),
    b.array("x", "float", 4, role="input"),
    b.array("y", "float", b.same_as("x"), b.formula("i", i), role="input"),
    b.parallel("i", b.size("x"), b.add_to("y", [i], n("a") * b.element("x", i))),
    b.show_arrays("y"),
)
GATHER = b.project(
    b.parameter("divisor", 1, "int"),
    b.array("table", "int", 1, role="input"),
    b.array("places", "int", 1, role="input"),
    b.array("found", "int", b.same_as("places")),
    b.parallel(
        "i",
        b.size("places"),
        b.store("found", [i], b.element("table", b.element("places", i)) * 2 % n("divisor")),
    ),
)


@pytest.mark.any_device
def test_it_takes_the_callers_arrays_and_is_silent(libraries):
    libraries.build("saxpy", SAXPY)
    script = """
        rng = np.random.default_rng(1)
        earlier = []
        for size in (1000, 1000, 3, 0, 300_001, 1000):
            x, y = rng.integers(-99, 99, (2, size)).astype("f4")
            before = x.copy(), y.copy()
            results = saxpy.run(x=x, y=y, a=0.5)
            assert list(results) == ["x", "y"] and results["y"].dtype == "f4"
            assert np.array_equal(results["x"], x)
            assert size == 0 or not results["x"].flags.writeable
            assert np.array_equal([x, y], before) and x.flags.writeable
            earlier.append((results["y"], 0.5 * x + y))
        assert all(np.array_equal(found, expected) for found, expected in earlier)

        assert saxpy.run()["y"].tolist() == [0, 1, 2, 3]
        wide = np.arange(12.0).reshape(6, 2)
        for x in (wide[::2, 0], [0, 4, 8], wide[::2, :1], wide[::2, 0].astype(">f4")):
            assert saxpy.run(x=x)["y"].tolist() == [0, 9, 18]
    """
    assert libraries.python(script) == ""


def test_it_checks_names_types_and_shapes(libraries):
    libraries.build("saxpy", SAXPY)
    libraries.build("gather", GATHER)
    cases = {
        "saxpy, z=1": 'usage: "z" is no parameter or input. The names are: a, x, y.',
        "gather, found=[1]": 'usage: "found" is no parameter or input.',
        "saxpy, x=[1, 2], y=[1]": "its size is 1, but it must be the same as that of",
        "saxpy, x=np.ones((2, 3))": "it has 2 rows of 3 numbers",
        "saxpy, x=np.ones((2, 3, 4, 5))": "it has 4 dimension(s), but the array has 1",
        "saxpy, x=3": "needs an array",
        "saxpy, x=None": "needs an array",
        "saxpy, x=['1']": '"x" needs values of the type float32, but was given <U1.',
        "saxpy, x=[1j]": "was given complex128",
        "saxpy, x=[1e39]": '"x" has the type float32, which cannot hold 1e+39.',
        "saxpy, x=np.ma.masked_equal([1, 2], 2)": "has masked values",
        "saxpy, a='2'": '"a" needs a number, but was given str.',
        "saxpy, a=1e39": "cannot hold 1e+39",
        "gather, table=[0.5]": '"table" has the type int32, which cannot hold 0.5.',
        "gather, table=[np.nan]": "cannot hold nan",
        "gather, table=[2**31]": "cannot hold 2147483648",
        "gather, table=np.array([2**32 - 1], 'u4')": "cannot hold 4294967295",
        "gather, divisor=2**31": '"divisor" has the type int32, which cannot hold 2147483648.',
        "gather, divisor=1.5": "cannot hold 1.5",
        "gather, divisor=np.inf": "cannot hold inf",
    }
    lines = libraries.python("\n".join(f"print(refusal({call}))" for call in cases)).splitlines()
    assert [(line, words) for line, words in zip(lines, cases.values()) if words not in line] == []
    assert len(lines) == len(cases)


@pytest.mark.any_device
def test_a_fault_in_a_kernel_is_an_error_and_the_next_call_works(libraries):
    libraries.build("gather", GATHER)
    script = """
        def works():
            found = gather.run(table=[5, 6, 7], places=[2, 0], divisor=np.int8(9))["found"]
            assert found.tolist() == [5, 1]

        for faulty in (
            dict(table=[1, 2], places=[0, 2_000_000_000]),
            dict(table=[1], divisor=0),
            dict(table=[2**30]),
        ):
            print(refusal(gather, **faulty))
            works()
    """
    first, *others = libraries.python(script).splitlines()
    assert first.startswith("out-of-bounds: Work-item 1 of the kernel ")
    assert first.endswith('uses the index 2000000000 in "table", whose size there is 2.')
    assert [line.split(":")[0] for line in others] == ["division-by-zero", "overflow"]


def test_a_fault_on_the_host_is_an_error_on_all_cores_too(libraries):
    project = b.project(
        *[b.parameter(name, 1, "int") for name in ("count", "last", "divisor", "each")],
        b.array("a", "int", 100, b.formula("i", 100)),
        b.require(b.compare(n("count"), ">=", 0), "Count %s from 0."),
        b.declare("total", b.number("7") % n("divisor"), "int"),
        h.on_all_cores("i", 0, b.element("a", n("last")), b.change("total", n("each"))),
        h.on_all_cores("i", 0, n("count"), b.store("a", [i], n("total") + i)),
    )
    libraries.build("cores", project)
    script = """
        for faulty in (
            dict(count=-1),
            dict(divisor=0),
            dict(count=1000),
            dict(last=100),
            dict(each=30_000_000),
        ):
            print(refusal(cores, **faulty))
            assert cores.run(count=100, each=2)["a"].tolist() == list(range(200, 300))
    """
    lines = libraries.python(script).splitlines()
    assert lines[0] == "requirement: Count %s from 0."
    assert lines[1] == "division-by-zero: The host divides by zero."
    assert [line.split(":")[0] for line in lines[2:]] == [*["out-of-bounds"] * 2, "overflow"]


def test_an_unchecked_library_has_only_the_bare_kernels(libraries):
    folder = libraries.build("gather", GATHER, "--unchecked", "--set", "divisor=5")
    assert "bcl_" not in (folder / "kernels.cpp").read_text()
    assert libraries.python("print(gather.run(table=[3, 4], places=[1, 0])['found'])") == "[3 1]\n"


@pytest.mark.any_device
def test_it_prints_only_when_asked(libraries):
    counted = b.atomic("add", "count", 0, 1, block_type="atomic_fetch")
    project = b.project(
        b.array("count", "int", 1),
        b.parallel("i", 1, b.printf("kernel %d", counted)),
        b.printf("host %d", b.element("count", 0)),
        b.show_arrays("count"),
    )
    libraries.build("talker", project)
    assert libraries.python("assert talker.run()['count'] == [1]") == ""
    printed = libraries.python("talker.Context(prints=True).run()")
    assert printed == output_of(project) == "kernel 0\nhost 1\ncount = 1\n"


def test_a_context_has_its_device_and_can_be_closed(libraries):
    libraries.build("saxpy", SAXPY)
    script = """
        with saxpy.Context(device="cpu") as context:
            assert context.run(x=[1])["y"] == [2]
        for unusable in (context, saxpy.Context(device="abacus")):
            unusable.Error = saxpy.Error
            print(refusal(unusable))
    """
    closed, missing = libraries.python(script).splitlines()
    assert closed == "usage: The context is closed."
    assert missing.startswith('no-device: No OpenCL device matches "abacus".')


@pytest.mark.any_device
def test_several_libraries_and_threads_share_a_process(libraries):
    # A variable that functions share, and a constant array, are those of one call.
    counter = b.project(
        b.parameter("times", 1),
        v.constant_array("steps", "int", 2, "3 4"),
        b.function("step", "int", [b.takes("at", "int")], b.returns(b.element("steps", n("at")))),
        s.put("total", 0),
        s.procedure("bump", "", s.bump("total", 1)),
        b.repeat(n("times"), s.do("bump")),
        b.array("sum", "int", 1),
        b.declare("start", b.cast(s.get("total"), "int") + b.invoke("step", 0)),
        b.parallel("i", 1, b.store("sum", [i], n("start") + b.element("steps", 1))),
    )
    libraries.build("saxpy", SAXPY)
    libraries.build("counter", counter)
    libraries.build("gather", GATHER)
    script = """
        from concurrent.futures import ThreadPoolExecutor

        def work(k):
            x = np.arange(k, dtype="f4")
            if k % 3 == 0:
                return np.array_equal(saxpy.run(x=x, y=x, a=k)["y"], x * (k + 1))
            if k % 3 == 1:
                return counter.run(times=k * 100)["sum"] == [k * 100 + 7]
            return f"index {k} in" in refusal(gather, places=[k])

        with ThreadPoolExecutor(6) as pool:
            assert all(pool.map(work, range(300)))
    """
    assert libraries.python(script) == ""


@pytest.mark.any_device
@pytest.mark.parametrize("layout", LAYOUTS)
def test_matrices_vectors_and_records_keep_their_shapes(layout, libraries):
    body = b.element("bodies", i)
    project = b.project(
        v.record("Body", v.has("on", "bool"), v.has("at", "float3"), v.has("масса тела", "long")),
        laid_out(layout, "bodies", "Body", 1, role="input"),
        b.array("shifts", "float3", b.same_as("bodies"), role="input"),
        b.array("waves", "float2", b.shape(1, 1), role="input"),
        b.parallel(
            "i",
            b.size("bodies"),
            v.put(v.field(body, "at"), "+=", b.element("shifts", i)),
            v.put(b.element("shifts", i), "=", v.field(body, "at")),
        ),
        b.parallel("y x", b.same_as("waves"), v.put(b.element("waves", n("y"), n("x")), "*=", 2)),
    )
    libraries.build("shapes", project)
    script = """
        bodies = np.zeros(50, [("масса тела", "i8"), ("at", "f8", 3), ("on", "?")])
        bodies["масса тела"] = 2**60 + np.arange(50)
        bodies["at"], bodies["on"] = np.arange(150).reshape(50, 3), np.arange(50) % 2
        waves = np.arange(6).reshape(2, 3) * (1 + 3j)
        results = shapes.run(bodies=bodies, shifts=np.ones((50, 3)), waves=waves)
        bodies["at"] += 1
        for field in bodies.dtype.names:
            assert np.array_equal(results["bodies"][field], bodies[field])
        assert np.array_equal(results["shifts"], bodies["at"])
        assert np.array_equal(results["waves"], 2 * np.stack([waves.real, waves.imag], -1))
        assert "last axis" in refusal(shapes, shifts=np.ones((1, 4)))
        assert "fields" in refusal(shapes, bodies=bodies[["at", "on"]])
    """
    assert libraries.python(script) == ""


@pytest.mark.any_device
def test_an_imported_kernel_takes_its_sizes_from_the_arrays(libraries, tmp_path):
    (tmp_path / "product.cl").write_text(
        """__kernel void product(__global const float *a, __global const float *b,
                                 __global float *c, int m, int n, int k) {
               int x = get_global_id(0), y = get_global_id(1);
               if (x >= n || y >= m) return;
               float sum = 0;
               for (int i = 0; i < k; i++) sum += a[y * k + i] * b[i * n + x];
               c[y * n + x] = sum;
           }"""
    )
    libraries.build("product", reply_of("import", tmp_path / "product.cl", "-o", "-")["xml"])
    script = """
        rng = np.random.default_rng(2)
        for m, k, n in [(3, 5, 2), (100, 37, 61), (1, 4, 1), (40, 1, 30)]:
            a, b = rng.integers(-9, 9, (m, k)), rng.integers(-9, 9, (k, n))
            assert np.array_equal(product.run(a=a, b=b)["c"], a @ b)
        print(refusal(product, a=np.ones((2, 3)), b=np.ones((4, 2))))
    """
    assert libraries.python(script).startswith("bad-size: The inputs disagree")


def printed_by(libraries, source):
    """Twice, since the second run reuses the first one's buffers."""
    libraries.build("subject", source)
    script = "context = subject.Context(prints=True); context.run(); print(end='', flush=True)"
    return libraries.python(f"{script}; context.run()")


@pytest.mark.sample(12)
@pytest.mark.parametrize("name", FEATURE_CASES)
def test_a_feature_means_the_same_in_a_library(name, libraries):
    entry = FEATURE_CASES[name]
    assert sorted(printed_by(libraries, entry["xml"]).splitlines()) == sorted(entry["lines"] * 2)


@pytest.mark.any_device
@pytest.mark.sample(6)
@pytest.mark.parametrize("name", [path.stem for path in EXAMPLES])
def test_an_example_gives_the_same_arrays_as_a_run(name, libraries, tmp_path):
    libraries.build("subject", example(name))
    names = libraries.python("print(*subject._ARRAYS, sep='\\n', end='')").splitlines()
    saved = [f"--out={array}={tmp_path}/{k}.npy" for k, array in enumerate(names)]
    output_of(example(name), "--folder", tmp_path, *saved)
    script = """
        from numpy.lib.recfunctions import structured_to_unstructured as flat
        subject.run()
        for k, found in enumerate(subject.run().values()):
            expected = np.load(f"../{k}.npy")
            found, expected = (flat(a) if a.dtype.names else a for a in (found, expected))
            assert found.shape == expected.shape
            np.testing.assert_allclose(found, expected, rtol=1e-5, atol=1e-6)
    """
    assert libraries.python(script) == ""
