// Choosing a device, and asking about devices and platforms. They are numbered from 0, as
// `blockcl devices` lists them, and their properties are named as in OpenCL: "CL_DEVICE_NAME".
#pragma once

#include "values.hpp"

namespace bcl
{

// "any", "gpu", "cpu", an index, or part of a name. --device overrides both.
void use_device(Words choice, int line = __builtin_LINE());
void use_device_number(long long device, int line = __builtin_LINE());
// The one that launches go to now.
int device_in_use(int line = __builtin_LINE());

int device_count();
int platform_count();
int platform_of(int device, int line = __builtin_LINE());

const char *platform_text(int platform, const char *property, int line = __builtin_LINE());
const char *device_text(int device, const char *property, int line = __builtin_LINE());
// `position` picks from a property that has several numbers.
long long device_number(int device, const char *property, int position = 0,
                        int line = __builtin_LINE());
bool device_has_extension(int device, Words extension, int line = __builtin_LINE());

} // namespace bcl
