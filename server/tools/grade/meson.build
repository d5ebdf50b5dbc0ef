core_sources += files(
  'assignment.c',
  'block_rules.c',
  'budget.c',
  'contract.c',
  'draw.c',
  'elements.c',
  'grade.c',
  'harness.c',
  'host_work.c',
  'lesson.c',
  'rubric.c',
  'waits.c',
)
