core_sources += files(
  'compile.c',
  'outline.c',
  'settings.c',
)
