#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/buffer.h"

// Each test gets an arena of its own as its state.
int arena_setup(void **state);
int arena_teardown(void **state);
#define TEST(function) cmocka_unit_test_setup_teardown(function, arena_setup, arena_teardown)

// Each returns its number of failures.
int test_base(void);
int test_emit(void);
int test_grade(void);
int test_lang(void);
int test_measurement(void);
int test_project(void);
int test_queue(void);
int test_request(void);
int test_requirements(void);
int test_run(void);
