core_sources += files(
  'accesses.c',
  'commands.c',
  'effects.c',
  'flow.c',
  'hazards.c',
  'local_indices.c',
  'pending.c',
  'requirements.c',
  'uniformity.c',
)
