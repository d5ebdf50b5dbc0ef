core_sources += files(
  'block_rules.c',
  'budget.c',
  'contract.c',
  'draw.c',
  'elements.c',
  'exam.c',
  'host_work.c',
  'lesson.c',
  'scheme.c',
  'waits.c',
)
