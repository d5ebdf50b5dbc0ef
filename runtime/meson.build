# An export gets those of 'runtime' and of one other, as one flat folder.
runtime_folders = {
  'runtime': ['common', 'core', 'data', 'opencl'],
  'program': ['program'],
  'library': ['checks', 'library'],
}

runtime_sources = files(
  'core/array.cpp', 'core/maths.cpp', 'core/phrase.cpp', 'core/print.cpp', 'core/sized_input.cpp',
  'core/standard.cpp', 'core/verify.cpp',

  'program/options.cpp', 'program/report.cpp',

  'data/columns.cpp', 'data/csv.cpp', 'data/files.cpp', 'data/jpeg.cpp', 'data/layout.cpp',
  'data/npy.cpp', 'data/npy_fields.cpp', 'data/npz.cpp', 'data/number.cpp', 'data/picture.cpp',
  'data/pixels.cpp', 'data/png.cpp', 'data/sheet.cpp', 'data/table.cpp', 'data/text.cpp',

  'opencl/build.cpp', 'opencl/commands.cpp', 'opencl/context.cpp', 'opencl/device.cpp',
  'opencl/drivers.cpp', 'opencl/errors.cpp', 'opencl/image.cpp', 'opencl/launch.cpp',
  'opencl/memory.cpp', 'opencl/pattern_fit.cpp', 'opencl/pattern_steps.cpp', 'opencl/patterns.cpp',
  'opencl/planes.cpp', 'opencl/query.cpp', 'opencl/queues.cpp', 'opencl/transfer.cpp',
)
check_sources = files(
  'checks/assumptions.cpp', 'checks/fault_table.cpp', 'checks/forms.cpp', 'checks/plan.cpp',
)
runtime_includes = include_directories(runtime_folders['runtime'], 'checks')

subdir('launcher')
