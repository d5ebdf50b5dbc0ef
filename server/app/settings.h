#pragma once

#include "app/compile.h"

// Makes NAME=VALUE the default of a parameter. Call it between checking and emitting.
enum status settings_apply(struct compilation *compilation, const char *setting);
