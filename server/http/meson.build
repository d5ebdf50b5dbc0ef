core_sources += files(
  'address.c',
  'export.c',
  'guard.c',
  'import.c',
  'project_files.c',
  'projects.c',
  'reply.c',
  'request.c',
  'routes.c',
  'run_form.c',
  'run_stream.c',
  'server.c',
)
