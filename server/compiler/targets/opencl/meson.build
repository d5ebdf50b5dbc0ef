core_sources += files(
  'plain_helpers.c',
)
