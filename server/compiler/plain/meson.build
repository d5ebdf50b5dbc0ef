core_sources += files(
  'array.c',
  'call.c',
  'code.c',
  'flow.c',
  'launch.c',
  'limits.c',
  'print.c',
  'program.c',
  'queue.c',
  'statement.c',
  'transfer.c',
  'uses.c',
)
