/* Our libc, built as a shared library, beside glibc on seeded random arguments. */
#include "base/os/files.h"
#include "base/os/process.h"
#include "base/random.h"
#include "lang/c/abi/embedded.h"
#include "lang/c/load/clang.h"
#include "support/scratch.h"
#include "support/test.h"

#include <arpa/inet.h>
#include <dlfcn.h>
#include <errno.h>
#include <fnmatch.h>
#include <gnu/lib-names.h>
#include <iconv.h>
#include <locale.h>
#include <math.h>
#include <regex.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <wchar.h>
#include <wctype.h>
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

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

/* ---- Text ---- */

#define JOIN(text, most, ...)                                                                      \
  do {                                                                                             \
    static const char *const pieces[] = {__VA_ARGS__};                                             \
    join_random(text, pieces, PW_COUNT(pieces), most);                                             \
  } while (0)

/* Counts a difference, and shows the first few. */
static size_t differences;
#define EXPECT(holds, ...)                                                                         \
  do {                                                                                             \
    if (!(holds) && differences++ < 10) print_error(__VA_ARGS__), print_error("\n");               \
  } while (0)

static void assert_no_differences(void) {
  size_t count = differences;
  differences = 0;
  assert_int_equal(count, 0);
}

static void use_locale(const char *name) {
  assert_non_null(OURS(setlocale)(LC_CTYPE, name));
  assert_non_null(setlocale(LC_CTYPE, name));
}

static void compare_character(wint_t c) {
  SAME(iswalpha, c);
  SAME(iswdigit, c);
  SAME(iswxdigit, c);
  SAME(iswblank, c);
  SAME(iswpunct, c);
  SAME(iswspace, c);
  SAME(iswupper, c);
  SAME(towlower, c);
  SAME(towupper, c);
  SAME(wcwidth, (wchar_t)c);
  char ours[16] = "", theirs[16] = "";
  EXPECT(OURS(wcrtomb)(ours, (wchar_t)c, NULL) == wcrtomb(theirs, (wchar_t)c, &(mbstate_t){0}) &&
             !strcmp(ours, theirs),
         "wcrtomb of %x", c);
}

static void compare_decoding(const char *text) {
  mbstate_t our_state = {0}, their_state = {0};
  for (size_t left = strlen(text) + 1, used; left; left -= used, text += used) {
    wchar_t ours = 0, theirs = 0;
    size_t size = 1 + below(left);
    used = mbrtowc(&theirs, text, size, &their_state);
    EXPECT(OURS(mbrtowc)(&ours, text, size, &our_state) == used && ours == theirs,
           "mbrtowc on %02x", (unsigned char)*text);
    if (used == (size_t)-1 || !used) return;
    if (used == (size_t)-2) used = size;
  }
}

TEST(characters_are_classed_and_encoded_alike) {
  static const char *const locales[] = {"C.UTF-8", "C"};
  for (size_t i = 0; i < PW_COUNT(locales); i++) {
    use_locale(locales[i]);
    for (wint_t c = 0; c < 0x20000; c += 1 + c / 1024) compare_character(c);
    for (uint64_t c = 0x20000; c <= UINT32_MAX; c += c / 7) compare_character((wint_t)c);
    for (int round = 0; round < ROUNDS; round++) {
      char text[ROOM];
      JOIN(text, 6, "a", "\x80", "\x90", "\xa0", "\xbf", "\xc1", "\xc3", "\xe0", "\xed", "\xf0",
           "\xf4", "\xf8", "\xfc", "\xfe", "\x88\x80\x80");
      compare_decoding(text);
    }
  }
  assert_no_differences();
}

typedef struct converted {
  char bytes[24];
  size_t left, room;
  int error;
} converted;

#define CONVERT(result, pick, number)                                                              \
  do {                                                                                             \
    iconv_t how = pick(iconv_open)(to, from);                                                      \
    char *in = text, *out = (result).bytes;                                                        \
    if (pick(iconv)(how, &in, &(result).left, &out, &(result).room)) (result).error = number;      \
    pick(iconv_close)(how);                                                                        \
  } while (0)

TEST(iconv_converts_alike) {
  static const char *const names[] = {"UTF-8",   "ascii",    "ISO-8859-1", "UTF-16BE",
                                      "UCS-2LE", "UTF-32LE", "UTF-16"};
  static const char bytes[] = "\0\0\0a\x01\xc3\xa9\xd8\xdc\xf0\x9f";
  for (int round = 0; round < ROUNDS / 4; round++) {
    const char *from = PICK(names), *to = PICK(names);
    char text[8];
    for (size_t i = 0; i < sizeof text; i++) text[i] = PICK(bytes);
    converted ours = {.left = below(sizeof text + 1), .room = sizeof ours.bytes}, theirs = ours;
    CONVERT(ours, OURS, OUR_ERRNO);
    CONVERT(theirs, THEIRS, errno);
    EXPECT(ours.left == theirs.left && ours.error == theirs.error &&
               (ours.error ||
                (ours.room == theirs.room && !memcmp(ours.bytes, theirs.bytes, sizeof ours.bytes))),
           "%s to %s of %02hhx %02hhx %02hhx %02hhx: %zu left, not %zu", from, to, text[0], text[1],
           text[2], text[3], ours.left, theirs.left);
  }
  assert_no_differences();
}

static bool is_same_date(const struct tm *ours, const struct tm *theirs) {
  return !memcmp(ours, theirs, offsetof(struct tm, tm_isdst) + sizeof(int)) &&
         ours->tm_gmtoff == theirs->tm_gmtoff &&
         (ours->tm_zone == theirs->tm_zone || !strcmp(ours->tm_zone, theirs->tm_zone));
}

/* Neither libc frees a former value or a zone's name, since the program may still point at it. */
static void use_zone(const char *rule) {
#ifdef __SANITIZE_ADDRESS__
  __lsan_disable();
#endif
  OURS(setenv)("TZ", rule, true);
  setenv("TZ", rule, true);
  OURS(tzset)();
  tzset();
#ifdef __SANITIZE_ADDRESS__
  __lsan_enable();
#endif
}

TEST(dates_are_worked_out_and_printed_alike) {
  static const char *const zones[] = {"CET-1CEST,M3.5.0,M10.5.0/3", "<+0530>-5:30",
                                      "AAA3BBB1,J300/0,59", "UTC0"};
  static const char letters[] = "aAbBcCdDeFgGhHIjklmMnpPrRsStTuUVwWxXyYzZ%q";
  for (int round = 0; round < ROUNDS; round++) {
    const char *zone = zones[round * PW_COUNT(zones) / ROUNDS];
    if (round % 1000 == 0) use_zone(zone);
    /* glibc follows a rule only from 1970 on. */
    time_t seconds = (time_t)pw_random_next(&generator) >> (20 + below(14));
    if (strchr(zone, ',')) seconds = labs(seconds) % (1L << 33) + (1 << 29);
    struct tm ours, theirs;
    EXPECT(is_same_date(OURS(localtime_r)(&seconds, &ours), localtime_r(&seconds, &theirs)),
           "%ld in %s", seconds, zone);
    char flags[ROOM], format[ROOM], our_text[ROOM] = "", their_text[ROOM] = "";
    JOIN(flags, 2, "_", "-", "0", "^", "#");
    snprintf(format, sizeof format, "<%%%.2s%.0zu%.*s%c>", flags, below(2) * below(12), !below(4),
             &"EO"[below(2)], letters[below(sizeof letters - 1)]);
    /* Both copy this conversion, which is not valid, but glibc changes its case. */
    if (strchr(format, '#') && (strstr(format, "Eb") || strstr(format, "Eh"))) *format = '\0';
    OURS(strftime)(our_text, ROOM, format, &theirs);
    THEIRS(strftime)(their_text, ROOM, format, &theirs);
    EXPECT(!strcmp(our_text, their_text), "%s gives %s, not %s", format, our_text, their_text);
    theirs.tm_mon += (int)below(50) - 25;
    theirs.tm_mday += (int)below(200) - 100;
    theirs.tm_hour = 12;
    theirs.tm_isdst = (int)below(strchr(zone, ',') ? 3 : 2) - 1;
    ours = theirs;
    EXPECT(OURS(mktime)(&ours) == mktime(&theirs) && is_same_date(&ours, &theirs),
           "mktime near %ld in %s", seconds, zone);
  }
  assert_no_differences();
}

TEST(dates_are_read_alike) {
  use_zone("UTC0");
  for (int round = 0; round < 2 * ROUNDS; round++) {
    char text[ROOM], format[ROOM];
    JOIN(text, 5, "1", "02", "7 ", "12 ", "2024", "99", " ", ":", "Mar", "june", "Friday", "pm",
         "+01", "-0130", "Z");
    JOIN(format, 3, "%a", "%b", "%C", "%d", "%H", "%I", "%j", "%m", "%M", "%p", "%R", "%S", "%u",
         "%U", "%w", "%W", "%y", "%Y", "%z", "%Z", " ");
    struct tm ours = {.tm_mday = 1}, theirs = ours;
    const char *our_end = OURS(strptime)(text, format, &ours),
               *end = THEIRS(strptime)(text, format, &theirs);
    /* glibc reads outside its table for a day that is outside the year. */
    bool is_sound = end && (unsigned)theirs.tm_yday < 365;
    EXPECT(our_end == end && (!is_sound || is_same_date(&ours, &theirs)), "'%s' on '%s'", format,
           text);
  }
  assert_no_differences();
}

#define SAME_EDIT(name)                                                                            \
  do {                                                                                             \
    char ours[ROOM], theirs[ROOM];                                                                 \
    char *(*our)(char *) = dlsym(library, name), *(*their)(char *) = dlsym(glibc, name);           \
    EXPECT(!strcmp(our(memcpy(ours, text, ROOM)), their(memcpy(theirs, text, ROOM))),              \
           name " of '%s'", text);                                                                 \
  } while (0)

static int sign(int number) { return (number > 0) - (number < 0); }

TEST(paths_versions_and_addresses_are_read_alike) {
  for (int round = 0; round < ROUNDS; round++) {
    char text[ROOM], other[ROOM];
    JOIN(text, 5, "/", "/", "a", ".");
    SAME_EDIT("dirname");
    SAME_EDIT("__xpg_basename");
    JOIN(text, 4, "0", "0", "1", "9", "a", ".");
    JOIN(other, 4, "0", "0", "1", "9", "a", ".");
    EXPECT(sign(OURS(strverscmp)(text, other)) == sign(strverscmp(text, other)),
           "strverscmp of %s and %s", text, other);
    JOIN(text, 6, "0", "1", "255", "256", "0x1f", ".", ".", "1.2.", "010", " ");
    EXPECT(OURS(inet_addr)(text) == inet_addr(text), "inet_addr of %s", text);
    JOIN(text, 6, "::", ":", "0:", "1:0:0:", "ffff:", "aB", "12345", "1.2.3.4", "0", "1:2:3:4:");
    struct in6_addr ours = {0}, theirs = {0};
    EXPECT(OURS(inet_pton)(AF_INET6, text, &ours) == inet_pton(AF_INET6, text, &theirs) &&
               !memcmp(&ours, &theirs, sizeof ours),
           "inet_pton of %s", text);
    EXPECT(!strcmp(OURS(inet_ntop)(AF_INET6, &theirs, text, ROOM),
                   inet_ntop(AF_INET6, &theirs, other, ROOM)),
           "%s, not %s", text, other);
  }
  assert_no_differences();
}

TEST(fnmatch_matches_alike) {
  for (int round = 0; round < 5 * ROUNDS; round++) {
    char pattern[ROOM], text[ROOM];
    JOIN(pattern, 4, "a", "B", "/", ".", "*", "*", "?", "[a-c]", "[!a]", "[]a]", "[[:upper:].]",
         "\\a", "\\*", "[");
    JOIN(text, 4, "a", "a", "b", "B", "/", ".", "*", "[");
    int flags = (int)below(32);
    EXPECT(OURS(fnmatch)(pattern, text, flags) == THEIRS(fnmatch)(pattern, text, flags),
           "'%s' on '%s' with %d", pattern, text, flags);
  }
  assert_no_differences();
}

/* Of the ways to split a match among groups, glibc's is not always the first, nor POSIX's. */
static void compare_matches(const regex_t *ours, const regex_t *theirs, const char *pattern) {
  for (int i = 0; i < 6; i++) {
    char text[ROOM];
    JOIN(text, 6, "a", "a", "b", "A", " ", "\n", "*");
    /* Even so, glibc takes an anchor inside a pattern to hold at a new line. */
    if (!theirs->newline_anchor && strchr(text, '\n') && strpbrk(pattern, "^$")) continue;
    regmatch_t our_match = {-1, -1}, their_match = {-1, -1};
    int flags = (int)below(4);
    OURS(regexec)(ours, text, 1, &our_match, flags);
    (void)regexec(theirs, text, 1, &their_match, flags);
    EXPECT(our_match.rm_so == their_match.rm_so && our_match.rm_eo == their_match.rm_eo,
           "'%s' on '%s' with %d gives %d-%d, not %d-%d", pattern, text, flags, our_match.rm_so,
           our_match.rm_eo, their_match.rm_so, their_match.rm_eo);
  }
}

TEST(regular_expressions_compile_and_match_alike) {
  for (int round = 0; round < ROUNDS; round++) {
    char pattern[ROOM];
    int flags = (int)below(8);
    if (round % 4 == 0)
      JOIN(pattern, 6, "[", "[", "]", "]", "^", "-", "a", "b", "[:alpha:]", "[:", "[.a.]", "[=b=]",
           "\\.");
    else if (flags & REG_EXTENDED)
      JOIN(pattern, 6, "a", "a", "b", ".", "*", "+", "?", "|", "(", ")", "(a|ab)", "(b*)", "{2}",
           "{,1}", "{1,}", "{", "}", "^", "$", "[^a]", "\\w", "\\b", "\\<");
    else
      JOIN(pattern, 6, "a", "a", "b", ".", "*", "\\+", "\\|", "\\(", "\\)", "\\(a*\\)", "\\1",
           "\\{1,2\\}", "\\{", "\\}", "^", "$", "+", "\\S");
    /* It also misses some matches of a reference to a group that is repeated. */
    if (strstr(pattern, "\\1") && strstr(pattern, "\\)\\{")) continue;
    regex_t ours, theirs;
    int our_error = OURS(regcomp)(&ours, pattern, flags), error = regcomp(&theirs, pattern, flags);
    EXPECT(our_error == error, "'%s' with %d gives %d, not %d", pattern, flags, our_error, error);
    if (!error && !our_error) compare_matches(&ours, &theirs, pattern);
    if (!our_error) OURS(regfree)(&ours);
    if (!error) regfree(&theirs);
  }
  assert_no_differences();
}

static int by_address(const void *left, const void *right) {
  return (left > right) - (left < right);
}

static int deepest;
static void note_depth(const void *node, VISIT order, int depth) {
  (void)node, (void)order;
  deepest = PW_MAX(deepest, depth);
}

TEST(a_tree_holds_its_keys_and_stays_shallow) {
  static bool is_held[1000];
  void *tree = NULL;
  for (int round = 0; round < ROUNDS; round++) {
    bool *key = &is_held[round < 1000 ? (size_t)round : below(PW_COUNT(is_held))];
    assert_int_equal(OURS(tfind)(key, &tree, by_address) != NULL, *key);
    assert_non_null(*key ? OURS(tdelete)(key, &tree, by_address)
                         : OURS(tsearch)(key, &tree, by_address));
    *key = !*key;
    if (round % 1000 == 999) OURS(twalk)(tree, note_depth);
  }
  assert_in_range(deepest, 9, 14);
  while (tree) OURS(tdelete)(*(void **)tree, &tree, by_address);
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
      cmocka_unit_test(characters_are_classed_and_encoded_alike),
      cmocka_unit_test(iconv_converts_alike),
      cmocka_unit_test(dates_are_worked_out_and_printed_alike),
      cmocka_unit_test(dates_are_read_alike),
      cmocka_unit_test(paths_versions_and_addresses_are_read_alike),
      cmocka_unit_test(fnmatch_matches_alike),
      cmocka_unit_test(regular_expressions_compile_and_match_alike),
      cmocka_unit_test(a_tree_holds_its_keys_and_stays_shallow),
  };
  return cmocka_run_group_tests(tests, load_library, NULL);
}
