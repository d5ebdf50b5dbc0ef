core_sources += files(
  'choices.c',
  'facts.c',
  'front.c',
  'instance.c',
  'meaning.c',
  'recipe.c',
  'types.c',
)
