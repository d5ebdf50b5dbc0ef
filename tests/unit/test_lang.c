#include "unit.h"

#include "compiler/lang/builtin.h"
#include "compiler/lang/format.h"
#include "compiler/lang/literal.h"
#include "compiler/lower/identifier.h"

static void types_combine_as_in_c(void **state)
{
    (void)state;
    assert_ptr_equal(type_common(&type_uchar, &type_ushort), &type_int);
    assert_ptr_equal(type_common(&type_int, &type_uint), &type_uint);
    assert_ptr_equal(type_common(&type_uint, &type_long), &type_long);
    assert_ptr_equal(type_common(&type_ulong, &type_float), &type_float);
    assert_ptr_equal(type_common(&type_float, &type_double), &type_double);
}

static void only_numbers_parse_as_literals(void **state)
{
    (void)state;
    const char *bad[] = {"",    "-",   ".",   "0x",    "1e",  "1f",
                         "1,5", "inf", "nan", "0x1p3", "--1", "1 2"};
    long double value = 0;
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_null(literal_parse(bad[i], &value));
    assert_ptr_equal(literal_parse("2.0", &value), &type_open_real);
    assert_ptr_equal(literal_parse("9007199254740993", &value), &type_open_integer);
    assert_true(value == 9007199254740993.0L);
}

static void literals_are_spelt_for_their_type(void **state)
{
    assert_string_equal(literal_spell(*state, "2", &type_float, "L"), "2.0f");
    assert_string_equal(literal_spell(*state, "1e-3", &type_double, "L"), "1e-3");
    assert_string_equal(literal_spell(*state, "0xFF", &type_uint, "L"), "0xFFU");
    assert_string_equal(literal_spell(*state, "0xE", &type_float, "L"), "14.0f");
    assert_string_equal(literal_spell(*state, "010", &type_ulong, "LL"), "10ULL");
    assert_string_equal(literal_spell(*state, "-2147483648", &type_int, "L"), "(-2147483647 - 1)");
}

static void formats_with_undefined_meaning_are_invalid(void **state)
{
    (void)state;
    const char *good[] = {"%d", "%-5.2f", "%+08.3e", "%#x", "%lld", "%.3s", "%% %c"};
    const char *bad[] = {"%n", "%p", "%*d", "%1$d", "%#d", "%0s", "%-05d", "%9999d", "%5"};
    struct conversion conversion;
    for (size_t i = 0; i < COUNT_OF(good); i++)
        assert_true(format_next(good[i], &conversion) && conversion.is_valid);
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_true(format_next(bad[i], &conversion) && !conversion.is_valid);
    assert_false(format_next("100%% done", &conversion));
}

static void signatures_parse(void **state)
{
    (void)state;
    struct overload overload = {0};
    assert_true(overload_parse(&overload, "real (real, int)"));
    assert_int_equal(overload.result.kind, SLOT_GENERIC);
    assert_int_equal(overload.generic_kind, TYPE_REAL);
    assert_int_equal(overload.parameter_count, 2);
    assert_ptr_equal(overload.parameters[1].type, &type_int);
    assert_false(overload_parse(&(struct overload){0}, "int (widget)"));
}

static void names_become_identifiers(void **state)
{
    assert_string_equal(identifier_from_name(*state, "my  var!", false), "my_var");
    assert_string_equal(identifier_from_name(*state, "__global", false), "global");
    assert_string_equal(identifier_from_name(*state, "2x", false), "n2x");
    assert_string_equal(identifier_from_name(*state, "сумма", false), "сумма");
    assert_string_equal(identifier_from_name(*state, "média姓", true), "mediau59D3");
    assert_string_equal(identifier_from_name(*state, "*/", false), "unnamed");
}

int test_lang(void)
{
    const struct CMUnitTest tests[] = {
        TEST(types_combine_as_in_c),
        TEST(only_numbers_parse_as_literals),
        TEST(literals_are_spelt_for_their_type),
        TEST(formats_with_undefined_meaning_are_invalid),
        TEST(signatures_parse),
        TEST(names_become_identifiers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
