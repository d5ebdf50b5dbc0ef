core_sources += files(
  'opencl.c',
  'plain.c',
  'plain_call.c',
  'plain_launch.c',
  'plain_memory.c',
)
