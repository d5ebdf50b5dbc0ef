core_sources += files(
  'assignment.c',
  'binding.c',
  'inference.c',
  'loops.c',
  'standard.c',
)
