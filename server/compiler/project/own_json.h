// Reads the JSON that is built into blockcl. Jansson's reader, which checks every byte, would take
// a fifth of a large project's compile. A unit test holds that both give the same.
#pragma once

#include <jansson.h>

// The text must be valid JSON.
json_t *own_json_parse(const char *text);
