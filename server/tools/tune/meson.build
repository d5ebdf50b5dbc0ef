core_sources += files(
  'choices.c',
  'lists.c',
  'report.c',
  'sites.c',
  'tune.c',
)
