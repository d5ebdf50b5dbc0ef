core_sources += files(
  'export.c',
  'folder.c',
  'library.c',
  'manifest.c',
  'ports.c',
  'zip.c',
)
