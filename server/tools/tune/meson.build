core_sources += files(
  'choices.c',
  'report.c',
  'trial.c',
  'tune.c',
)
