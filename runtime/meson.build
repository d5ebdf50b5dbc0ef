runtime_folders = ['common', 'core', 'data', 'opencl']

runtime_sources = files(
  'core/array.cpp', 'core/maths.cpp', 'core/options.cpp', 'core/print.cpp', 'core/report.cpp',
  'core/sized_input.cpp', 'core/standard.cpp', 'core/verify.cpp',

  'data/csv.cpp', 'data/files.cpp', 'data/layout.cpp', 'data/npy.cpp', 'data/npy_fields.cpp',
  'data/number.cpp', 'data/picture.cpp', 'data/png.cpp',

  'opencl/build.cpp', 'opencl/commands.cpp', 'opencl/device.cpp', 'opencl/drivers.cpp',
  'opencl/errors.cpp', 'opencl/image.cpp', 'opencl/launch.cpp', 'opencl/memory.cpp',
  'opencl/pattern_fit.cpp', 'opencl/pattern_steps.cpp', 'opencl/patterns.cpp', 'opencl/planes.cpp',
  'opencl/query.cpp', 'opencl/queues.cpp', 'opencl/transfer.cpp',
)
runtime_includes = include_directories(runtime_folders)

subdir('launcher')
