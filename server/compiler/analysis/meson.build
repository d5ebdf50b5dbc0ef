core_sources += files(
  'accesses.c',
  'effects.c',
  'requirements.c',
  'uniformity.c',
)
