core_sources += files(
  'devices.c',
  'doctor.c',
  'drivers.c',
  'remedies.c',
  'sandbox.c',
  'tools.c',
)
