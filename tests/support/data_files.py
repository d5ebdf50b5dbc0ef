"""Data files, passed through the exported program."""

import io

import numpy as np

from support.product import execute


class Reader:
    """Passes a file through one of the exported program's arrays."""

    def __init__(self, program, folder, flags=()):
        self.program, self.folder, self.flags = program, folder, flags

    def given(self, *flags):
        return Reader(self.program, self.folder, flags)

    def run(self, array, file, contents, saved_as="out.npy"):
        (self.folder / file).write_bytes(
            contents.encode() if isinstance(contents, str) else contents
        )
        command = [self.program, f"--in={array}={file}", f"--out={array}={saved_as}"]
        return execute([*command, *self.flags], cwd=self.folder)

    def saved(self, array, file, contents, saved_as):
        done = self.run(array, file, contents, saved_as)
        assert done.returncode == 0, done.stderr
        return (self.folder / saved_as).read_bytes()

    def __call__(self, array, file, contents):
        return np.load(io.BytesIO(self.saved(array, file, contents, "out.npy")))

    def assert_refused(self, array, file, contents, words):
        done = self.run(array, file, contents)
        assert done.returncode == 1
        assert f'Cannot read "{array}" from {file}' in done.stderr and words in done.stderr


def npy(array, **options):
    file = io.BytesIO()
    np.lib.format.write_array(file, np.asanyarray(array), **options)
    return file.getvalue()
