core_sources += files(
  'opencl.c',
  'plain_helpers.c',
)
