core_sources += files(
  'build_log.c',
  'device_properties.c',
  'devices.c',
  'events.c',
  'process.c',
  'toolchain.c',
)
