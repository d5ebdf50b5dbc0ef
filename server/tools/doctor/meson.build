core_sources += files(
  'devices.c',
  'doctor.c',
  'drivers.c',
  'mends.c',
  'sandbox.c',
  'tools.c',
)
