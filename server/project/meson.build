core_sources += files(
  'block.c',
  'catalogue.c',
  'format.c',
  'xml_reader.c',
  'xml_text.c',
)
