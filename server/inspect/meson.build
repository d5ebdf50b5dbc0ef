core_sources += files(
  'check_report.c',
  'findings.c',
  'launch.c',
  'mends.c',
  'oclgrind_log.c',
  'places.c',
  'smaller.c',
  'speed.c',
  'timeline.c',
  'trace.c',
  'trace_report.c',
  'values.c',
)
