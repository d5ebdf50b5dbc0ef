#pragma once

#include "compiler/compile.h"

// The VALUE of NAME=VALUE, or null if the setting is for another name.
const char *setting_value(const char *setting, const char *name);

// Makes NAME=VALUE the default of a parameter. Call it between checking and emitting.
enum status settings_apply(struct compilation *compilation, const char *setting);

// Whether the setting is for a layout parameter, which the running program cannot change.
bool setting_is_layout(const struct program *program, const char *setting);
