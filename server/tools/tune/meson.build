core_sources += files(
  'benchmark.c',
  'choices.c',
  'report.c',
  'tune.c',
)
