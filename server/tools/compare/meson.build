core_sources += files(
  'benchmark.c',
  'compare.c',
  'measurement.c',
  'options.c',
  'verification.c',
)
