// Compiles a project as the server does for the editor, and checks the reply.
#pragma once

#include "compiler/project/catalogue.h"

// Loaded on first use.
const struct catalogue *built_in_catalogue(void);

// The length chooses the form of the host and the language, so that an input is a whole project.
void preview(const struct catalogue *catalogue, const char *xml, size_t length);
