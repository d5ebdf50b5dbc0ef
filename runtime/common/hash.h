#pragma once

#include <stddef.h>
#include <stdint.h>

#include "hash_bytes.inc"
