#pragma clang diagnostic ignored "-Wformat" // PoCL prints a whole double only with %lf and its like
