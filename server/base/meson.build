core_sources += files(
  'arena.c',
  'buffer.c',
  'diagnostics.c',
  'embedded.c',
  'files.c',
  'map.c',
  'replacement.c',
  'text_file.c',
  'translation.c',
  'unicode.c',
  'written.c',
)
