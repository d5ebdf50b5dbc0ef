core_sources += files(
  'benchmark.c',
  'compare.c',
  'lent_inputs.c',
  'measurement.c',
  'options.c',
  'projects.c',
  'verification.c',
)
