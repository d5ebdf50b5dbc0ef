core_sources += files(
  'compile.c',
  'export.c',
  'outline.c',
  'run.c',
  'settings.c',
)
