core_sources += files(
  'compilation.c',
  'export.c',
  'guard.c',
  'projects.c',
  'reply.c',
  'routes.c',
  'run_stream.c',
  'server.c',
)
