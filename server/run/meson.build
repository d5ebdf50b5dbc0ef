core_sources += files(
  'build_log.c',
  'devices.c',
  'events.c',
  'process.c',
  'toolchain.c',
)
