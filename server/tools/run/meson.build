core_sources += files(
  'build_log.c',
  'caches.c',
  'endings.c',
  'execution.c',
  'preview.c',
  'request.c',
  'results.c',
  'run.c',
  'scheduler.c',
)
