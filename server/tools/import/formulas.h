// Sizes as people write them, such as `h, (w + 1) / 2`, and as blocks.
#pragma once

#include "compiler/analysis/sizes.h"
#include "tools/import/translator.h"

// Reads one to three formulas. False after a report.
bool formulas_parse(struct diagnostics *diagnostics, struct sizing *sizing, const char *text,
                    struct size_shape *shape);
// Whether it is only numbers, such as "64,32" or "64x32".
bool formulas_are_plain(const char *text);

struct draft *formula_block(struct translator *t, struct sizing *sizing, const struct poly *size);
const char *formula_text(struct translator *t, struct sizing *sizing, const struct poly *size);
const char *formulas_text(struct translator *t, struct sizing *sizing,
                          const struct size_shape *shape);
