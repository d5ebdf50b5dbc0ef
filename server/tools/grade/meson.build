core_sources += files(
  'block_rules.c',
  'budget.c',
  'contract.c',
  'draw.c',
  'elements.c',
  'exam.c',
  'grade.c',
  'host_work.c',
  'lesson.c',
  'lessons.c',
  'scheme.c',
  'waits.c',
)
