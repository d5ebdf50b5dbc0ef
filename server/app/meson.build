core_sources += files(
  'compile.c',
  'device_use.c',
  'export.c',
  'outline.c',
  'run.c',
  'run_caches.c',
  'run_endings.c',
  'run_inspection.c',
  'run_results.c',
  'runner.c',
  'scheduler.c',
  'settings.c',
)
