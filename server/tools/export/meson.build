core_sources += files(
  'export.c',
  'folder.c',
  'manifest.c',
  'zip.c',
)
