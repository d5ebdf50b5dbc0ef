core_sources += files(
  'front.c',
  'instance.c',
  'meaning.c',
  'types.c',
)
