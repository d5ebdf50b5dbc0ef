core_sources += files(
  'choices.c',
  'contest.c',
  'lists.c',
  'report.c',
  'sites.c',
  'tune.c',
)
