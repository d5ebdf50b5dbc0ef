core_sources += files(
  'ast.c',
  'builtin.c',
  'format.c',
  'layout.c',
  'literal.c',
  'operator.c',
  'place.c',
  'raw_text.c',
  'swizzle.c',
  'type.c',
)
