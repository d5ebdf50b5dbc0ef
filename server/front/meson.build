core_sources += files(
  'front.c',
  'instance.c',
  'meaning.c',
  'recipe.c',
  'types.c',
)
