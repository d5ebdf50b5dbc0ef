#pragma once

#include "compiler/compile.h"

// Makes NAME=VALUE the default of a parameter. Call it between checking and emitting.
enum status settings_apply(struct compilation *compilation, const char *setting);

// The same for those of a run's settings that change the code: layouts. The program reads the rest.
enum status settings_apply_layouts(struct compilation *compilation, const struct list *settings);
// Whether the setting is for such a parameter.
bool setting_is_layout(const struct program *program, const char *setting);
