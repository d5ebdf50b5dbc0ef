core_sources += files(
  'requirements.c',
)
