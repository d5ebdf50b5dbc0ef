#include "app/compile.h"
