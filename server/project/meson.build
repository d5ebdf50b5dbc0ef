core_sources += files(
  'block.c',
  'catalogue.c',
  'encoding.c',
  'format.c',
  'ids.c',
  'pack.c',
  'pack_body.c',
  'pack_look.c',
  'pack_signature.c',
  'pack_use.c',
  'xml_reader.c',
  'xml_text.c',
)
