core_sources += files(
  'compilation.c',
  'export.c',
  'guard.c',
  'project_files.c',
  'projects.c',
  'reply.c',
  'routes.c',
  'run_form.c',
  'run_stream.c',
  'server.c',
)
