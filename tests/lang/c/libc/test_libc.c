/* Our libc, built as a shared library, beside glibc on seeded random arguments. */
#include "base/os/files.h"
#include "base/os/process.h"
#include "base/random.h"
#include "lang/c/abi/embedded.h"
#include "lang/c/load/clang.h"
#include "support/scratch.h"
#include "support/test.h"

#include <dlfcn.h>
#include <errno.h>
#include <gnu/lib-names.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 20000, ROOM = 640 };

static void *library, *glibc;
static pw_random generator = {7};

#define OURS(name) ((__typeof__(&(name)))dlsym(library, #name))
/* Looked up too, so that neither the compiler nor a sanitizer puts its code in the place of
 * glibc's. */
#define THEIRS(name) ((__typeof__(&(name)))dlsym(glibc, #name))
#define OUR_ERRNO (*OURS(__errno_location)())
#define PICK(list) ((list)[pw_random_below(&generator, PW_COUNT(list))])
#define SAME(name, ...) assert_true(OURS(name)(__VA_ARGS__) == THEIRS(name)(__VA_ARGS__))

/* test_table.c has the arguments that fail these. */
static const char requirements[] = "void __pw_require_readable(void) {}\n"
                                   "void __pw_require_writable(void) {}\n"
                                   "void __pw_require_apart(void) {}\n"
                                   "void __pw_require_character(void) {}\n"
                                   "void __pw_set_written(void) {}\n"
                                   "void __pw_note_assumption(void) {}\n";

static void build_library(const char *source, const char *path, const char *needed) {
  pw_c_words words = {0};
  pw_c_words_add(&words,
                 (const char *[]){PW_CLANG, "-shared", "-fPIC", "-nostartfiles", "-femulated-tls",
                                  "-Wl,-Bsymbolic", needed, "-o", path, source, NULL});
  PW_PUSH(words, NULL);
  pw_completion done;
  pw_error error;
  assert_true(pw_process_run(&(pw_command){.arguments = words.items}, NULL, &done, &error));
  assert_int_equal(done.status, 0);
  pw_process_release(&done);
  PW_RELEASE(words);
}

/* The float primitives are a library of their own, so that they call glibc and not us. */
static int load_library(__attribute__((unused)) void **state) {
  scratch folder = scratch_open();
  const char *floats = scratch_path(&folder, "floats.so"), *path = scratch_path(&folder, "ours.so");
  build_library("runtime/c/native/floats.c", floats,
                scratch_write(&folder, "rest.c", requirements));
  const char *bitcode = scratch_path(&folder, "libc.bc");
  assert_true(pw_files_write(bitcode, pw_c_libc, pw_c_libc_size, &(pw_error){0}));
  build_library(bitcode, path, floats);
  glibc = dlopen(LIBC_SO, RTLD_NOW);
  library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
  scratch_close(&folder);
  return library == NULL;
}

static size_t below(size_t bound) { return pw_random_below(&generator, bound); }

static void join_random(char *text, const char *const *pieces, size_t count, size_t most) {
  memset(text, 0, ROOM);
  for (size_t left = below(most + 1); left; left--) text = stpcpy(text, pieces[below(count)]);
}

static void random_word(char *text, size_t most) {
  static const char *const pieces[] = {"a", "a", "b", "A", "B", ",", "\xe9"};
  join_random(text, pieces, PW_COUNT(pieces), most);
}

static void random_number(char *text) {
  static const char *const pieces[] = {" ",
                                       "-",
                                       "+",
                                       "0",
                                       "0",
                                       "0x",
                                       "1",
                                       "7",
                                       "9",
                                       "f",
                                       "Z",
                                       ".",
                                       "e",
                                       "p",
                                       "inf",
                                       "inity",
                                       "NaN",
                                       "(",
                                       ")",
                                       "999",
                                       "9223372036854775807",
                                       "9223372036854775808",
                                       "18446744073709551615",
                                       "18446744073709551616"};
  join_random(text, pieces, PW_COUNT(pieces), 5);
}

TEST(strings_compare_and_search_alike) {
  for (int round = 0; round < ROUNDS; round++) {
    char a[ROOM], b[ROOM];
    random_word(a, round % 2 ? 8 : 200);
    random_word(b, 4);
    size_t n = below(round % 2 ? 10 : 200);
    int c = (unsigned char)*b;
    SAME(strlen, a);
    SAME(strnlen, a, n);
    SAME(strcmp, a, b);
    SAME(strncmp, a, b, n);
    SAME(strcasecmp, a, b);
    SAME(strncasecmp, a, b, n);
    SAME(memcmp, a, b, n);
    SAME(strchr, a, c);
    SAME(strrchr, a, c);
    SAME(strchrnul, a, c);
    SAME(memchr, a, c, n);
    SAME(memrchr, a, c, n);
    SAME(strspn, a, b);
    SAME(strcspn, a, b);
    SAME(strpbrk, a, b);
    SAME(strstr, a, b);
    SAME(strcasestr, a, b);
    SAME(memmem, a, n, b, strlen(b));
  }
}

/* Both write to `to`, from the same start. */
#define SAME_WRITES(name, ...)                                                                     \
  do {                                                                                             \
    char to[ROOM], ours[ROOM];                                                                     \
    memcpy(to, a, ROOM);                                                                           \
    const void *result = OURS(name)(__VA_ARGS__);                                                  \
    memcpy(ours, to, ROOM);                                                                        \
    memcpy(to, a, ROOM);                                                                           \
    assert_ptr_equal(result, THEIRS(name)(__VA_ARGS__));                                           \
    assert_true(memcmp(ours, to, ROOM) == 0);                                                      \
  } while (0)

TEST(strings_copy_and_split_alike) {
  for (int round = 0; round < ROUNDS; round++) {
    char a[ROOM], b[ROOM], *rest;
    random_word(a, 8);
    random_word(b, 3);
    size_t n = below(10);
    SAME_WRITES(stpcpy, to, b);
    SAME_WRITES(strncpy, to, b, n);
    SAME_WRITES(stpncpy, to, b, n);
    SAME_WRITES(strncat, to, b, n);
    SAME_WRITES(memccpy, to, b, 'a', n);
    SAME_WRITES(strsep, (rest = to, &rest), b);
    char *copy = OURS(strndup)(a, ROOM), *ours = OURS(strtok)(copy, b);
    for (char *theirs = strtok(a, b); theirs; theirs = strtok(NULL, b)) {
      assert_string_equal(ours, theirs);
      ours = OURS(strtok)(NULL, b);
    }
    assert_null(ours);
    free(copy);
  }
}

#define SAME_NUMBER(name, ...)                                                                     \
  do {                                                                                             \
    char *end = NULL;                                                                              \
    errno = OUR_ERRNO = 0;                                                                         \
    long double ours = OURS(name)(__VA_ARGS__);                                                    \
    const char *our_end = end;                                                                     \
    errno = 0;                                                                                     \
    long double theirs = THEIRS(name)(__VA_ARGS__);                                                \
    if ((ours != theirs && !(isnan(ours) && isnan(theirs))) || our_end != end ||                   \
        errno != OUR_ERRNO)                                                                        \
      fail_msg(#name " on '%s'", text);                                                            \
  } while (0)

TEST(numbers_are_parsed_alike) {
  assert_true(OURS(strtol)("1", NULL, 1) == 0 && OUR_ERRNO == EINVAL);
  static const int bases[] = {0, 0, 2, 8, 10, 10, 16, 36};
  for (int round = 0; round < ROUNDS; round++) {
    char text[ROOM];
    random_number(text);
    int base = PICK(bases);
    SAME_NUMBER(strtol, text, &end, base);
    SAME_NUMBER(strtoull, text, &end, base);
    SAME_NUMBER(strtod, text, &end);
    SAME_NUMBER(strtof, text, &end);
  }
}

#define SAME_PRINTED(value)                                                                        \
  do {                                                                                             \
    char ours[ROOM] = "", theirs[ROOM] = "";                                                       \
    int count = OURS(snprintf)(ours, room, format, width, precision, value);                       \
    if (count != snprintf(theirs, room, format, width, precision, value) ||                        \
        strcmp(ours, theirs) != 0)                                                                 \
      fail_msg("%s with %d.%d gives '%s', not '%s'", format, width, precision, ours, theirs);      \
    assert_int_equal(OURS(printf)(format, width, precision, value), count);                        \
  } while (0)

TEST(printf_formats_alike) {
  static const char *const flags[] = {"-", "+", " ", "#", "0"};
  static const char *const letters[] = {"d",   "i",  "u", "x", "X", "o", "hhd", "hu", "ld",
                                        "llx", "zu", "c", "s", "f", "e", "G",   "a",  "Lf"};
  static const double reals[] = {0,          -0.0,  1,        -2.5,      1e-7,
                                 123456.789, 1e300, INFINITY, -INFINITY, NAN};
  for (int round = 0; round < ROUNDS; round++) {
    char chosen[ROOM], format[ROOM];
    const char *letter = PICK(letters);
    join_random(chosen, flags, PW_COUNT(flags), 3);
    snprintf(format, sizeof format, "<%%%.3s*.*%s>%%%%", chosen, letter);
    int width = (int)below(30) - 10, precision = below(50) ? (int)below(16) - 6 : 300;
    size_t room = below(2) ? ROOM : below(8);
    uint64_t number = (uint64_t)((int64_t)pw_random_next(&generator) >> below(64));
    double real = PICK(reals);
    if (*letter == 's')
      SAME_PRINTED("some text");
    else if (*letter == 'L')
      SAME_PRINTED((long double)real);
    else if (strchr("feGa", *letter))
      SAME_PRINTED(real);
    else
      SAME_PRINTED(number);
  }
}

typedef int scanner(const char *text, size_t size, const char *format, va_list arguments,
                    size_t *used, bool *met_end);

/* What a scan leaves in a stream matters too. */
typedef struct scanned {
  _Alignas(16) char places[3][128];
  size_t used;
  int count;
  bool met_end;
} scanned;

static void scan(scanned *result, bool is_ours, char *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (is_ours) {
    result->count = ((scanner *)dlsym(library, "__pw_scan"))(text, strlen(text), format, arguments,
                                                             &result->used, &result->met_end);
  } else {
    FILE *stream = fmemopen(text, strlen(text), "r");
    result->count = vfscanf(stream, format, arguments);
    result->met_end = feof(stream);
    result->used = (size_t)ftell(stream);
    fclose(stream);
  }
  va_end(arguments);
}

TEST(scanf_reads_alike) {
  static const char *const conversions[] = {"%d",  "%2d", "%lu", "%hhx",    "%2x",    "%li", "%3i",
                                            "%o",  "%p",  "%s",  "%2s",     "%c",     "%3c", "%*d",
                                            "%n",  " ",   ",",   "%%",      "%lf",    "%f",  "%1f",
                                            "%2f", "%3g", "%4e", "%[a-f1]", "%[^], ]"};
  static const char *const pieces[] = {" ",   ",",   "12", "-3", "0", "0x1f ",
                                       "abc", "2.5", "%",  "]",  "+", "(nil)"};
  for (int round = 0; round < 5 * ROUNDS; round++) {
    char text[ROOM], format[ROOM];
    if (round % 2)
      random_number(text);
    else
      join_random(text, pieces, PW_COUNT(pieces), 5);
    join_random(format, conversions, PW_COUNT(conversions), 3);
    scanned ours = {0}, theirs = {0};
    scan(&ours, true, text, format, ours.places[0], ours.places[1], ours.places[2]);
    scan(&theirs, false, text, format, theirs.places[0], theirs.places[1], theirs.places[2]);
    if (ours.count != theirs.count || ours.used != theirs.used || ours.met_end != theirs.met_end ||
        memcmp(ours.places, theirs.places, sizeof ours.places) != 0)
      fail_msg("'%s' on '%s' gives %d after %zu bytes, and glibc %d after %zu", format, text,
               ours.count, ours.used, theirs.count, theirs.used);
  }
}

static int by_high_byte(const void *left, const void *right) {
  return (*(const uint16_t *)left >> 8) - (*(const uint16_t *)right >> 8);
}

static int by_high_byte_then_place(const void *left, const void *right) {
  return *(const uint16_t *)left - *(const uint16_t *)right;
}

TEST(qsort_is_stable_and_bsearch_finds) {
  for (size_t count = 0; count < 1024; count += 1 + count / 4) {
    uint16_t ours[1024], theirs[1024], key = (uint16_t)(below(64) << 8);
    for (size_t i = 0; i < count; i++) ours[i] = theirs[i] = (uint16_t)(below(64) << 8 | i / 4);
    OURS(qsort)(ours, count, sizeof *ours, by_high_byte);
    qsort(theirs, count, sizeof *theirs, by_high_byte_then_place);
    assert_true(memcmp(ours, theirs, count * sizeof *ours) == 0);
    assert_int_equal(!OURS(bsearch)(&key, ours, count, sizeof key, by_high_byte),
                     !bsearch(&key, ours, count, sizeof key, by_high_byte));
  }
}

TEST(random_numbers_and_arithmetic_agree) {
  for (int round = 0; round < 50; round++) {
    for (int i = 0; i < 100; i++) assert_int_equal(OURS(random)(), random());
    unsigned seed = round ? (unsigned)pw_random_next(&generator) : 0;
    OURS(srand)(seed);
    srandom(seed);
    int number = (int)seed;
    SAME(abs, number);
    SAME(ffs, number);
    assert_int_equal(OURS(div)(number, 7).rem, div(number, 7).rem);
    assert_int_equal(OURS(ldiv)(number, -7).quot, ldiv(number, -7).quot);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(strings_compare_and_search_alike),
      cmocka_unit_test(strings_copy_and_split_alike),
      cmocka_unit_test(numbers_are_parsed_alike),
      cmocka_unit_test(printf_formats_alike),
      cmocka_unit_test(scanf_reads_alike),
      cmocka_unit_test(qsort_is_stable_and_bsearch_finds),
      cmocka_unit_test(random_numbers_and_arithmetic_agree),
  };
  return cmocka_run_group_tests(tests, load_library, NULL);
}
