/* cmocka, after the headers that it needs. */
#ifndef PW_TESTS_SUPPORT_TEST_H
#define PW_TESTS_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Defines a test for cmocka_unit_test. */
#define TEST(name) static void name(__attribute__((unused)) void **state)

#endif
