core_sources += files(
  'fills.c',
  'host.c',
  'identifier.c',
  'loops.c',
  'lower.c',
  'make.c',
  'names.c',
  'parallel.c',
  'samplers.c',
  'shapes.c',
)
