core_sources += files(
  'accesses.c',
  'commands.c',
  'effects.c',
  'hazards.c',
  'pending.c',
  'requirements.c',
  'uniformity.c',
)
