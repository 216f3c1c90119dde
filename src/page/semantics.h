/* What a function does to untrusted data and to markup: its summary for those who read a model.
 *
 * A front end writes one in the function's row of its table of built-ins, and each unknown that the
 * function gives points to it. So no check knows any function's name. Every member may be left
 * zero, which says that any argument may reach the result unchanged, and that a test of the result
 * says nothing. */
#ifndef PW_PAGE_SEMANTICS_H
#define PW_PAGE_SEMANTICS_H

#include "base/text.h"
#include "page/operands.h"
#include "page/taint.h"

/* For `carriers`. The eighth argument's bit stands for all that follow it too. */
#define PW_PAGE_ARGUMENT(position) (1 << (position))
enum { PW_PAGE_NO_ARGUMENT = 1 << 8 };

/* An encoding. Its decoder, applied to the result of its encoder, gives back the value. */
typedef enum pw_page_codec {
  PW_CODEC_NONE,
  PW_CODEC_BASE64,
  PW_CODEC_HEXADECIMAL,
  PW_CODEC_URL,
  PW_CODEC_JSON
} pw_page_codec;

/* What becomes of tags. */
typedef enum pw_page_tags {
  PW_TAGS_UNKNOWN,
  PW_TAGS_NONE,     /* the result holds no < or > */
  PW_TAGS_BALANCED, /* it opens and closes nothing */
  PW_TAGS_KEPT,     /* it is as balanced as the subject */
  PW_TAGS_REPLACED  /* likewise, if the replacement, which is argument 1, is balanced */
} pw_page_tags;

/* Traits. "It" is argument 0. */
enum {
  /* Of functions that change a string. */
  PW_TRAIT_CHANGES_CASE = 1 << 0,
  PW_TRAIT_TRIMS = 1 << 1,       /* with no other argument, it takes only white space off */
  PW_TRAIT_KEEPS_PLAIN = 1 << 2, /* a plain word or number comes out as it went in */
  PW_TRAIT_FILTERS = 1 << 3, /* a subject that it leaves unchanged has only what it lets through */
  PW_TRAIT_TAKES_START =
      1 << 4, /* if argument 1 is 0, the result is its first bytes, or its scheme */
  PW_TRAIT_PARSES_URL = 1 << 5, /* the result's element "scheme" is its scheme */
  /* Of functions that measure or test one. */
  PW_TRAIT_LENGTH = 1 << 6,
  PW_TRAIT_BYTE_CODE = 1 << 7,       /* the number of its first byte */
  PW_TRAIT_PARSES_NUMBER = 1 << 8,   /* the number that it starts with */
  PW_TRAIT_ACCEPTS_DIGITS = 1 << 9,  /* true of "1", and false of "-" */
  PW_TRAIT_ZERO_OR_ONE = 1 << 10,    /* if the result is a number, it is one of these */
  PW_TRAIT_COUNTS_ENTRIES = 1 << 11, /* of an array */
  /* Of others. */
  PW_TRAIT_CLOCK = 1 << 12,           /* the time, so two results are nearly equal */
  PW_TRAIT_REQUEST_HEADERS = 1 << 13, /* an array of the request's headers, by name */
  PW_TRAIT_ENDS_HTML = 1 << 14,       /* where it is printed, the response stops being HTML */
  PW_TRAIT_MARKS_TEST = 1 << 15 /* it is kept only where the Boolean choice in argument 1 held */
};

/* What a test on a path has shown of a call's result. */
typedef enum pw_page_tested_result {
  PW_RESULT_ANY,
  PW_RESULT_FALSE,     /* false or null, and not 0 */
  PW_RESULT_FALSY,     /* that, or 0 */
  PW_RESULT_ZERO,      /* identical to 0 */
  PW_RESULT_NOT_FALSE, /* perhaps 0 */
  PW_RESULT_TRUTHY
} pw_page_tested_result;

/* What a call should give, so that a request carries a marker through it. */
typedef struct pw_page_wanted {
  const pw_text *text;
  /* If the result is an array, the text is then taken out by these keys; NULL for an unknown one.
   */
  const pw_page_node *const *keys;
  size_t key_count;
} pw_page_wanted;

/* In each of these, `call` is an unknown that points to the semantics which hold the function. */
/* The transfer function: takes the taint of the argument at `position` to that of the result. */
typedef void pw_page_transfer(const pw_page_node *call, unsigned position, pw_taint *taint);
/* What a test of the result says about an argument. */
typedef pw_taint_constraint pw_page_validator(const pw_page_node *call,
                                              pw_page_tested_result result);
/* Appends a subject for which the call gives what is wanted. False if that text itself will do. */
typedef bool pw_page_inverse(const pw_page_node *call, const pw_page_wanted *wanted,
                             pw_text *subject);

struct pw_page_semantics {
  unsigned traits;
  uint16_t carriers; /* the arguments whose bytes can be in the result; 0 for all of them */
  uint8_t subject;   /* the position of the string that it changes */
  pw_page_tags tags;
  pw_page_codec encodes, decodes;

  pw_page_transfer *transfer;
  pw_page_validator *if_tested;
  pw_page_inverse *invert;
  /* What it says about an argument that the result is equal to `other`. */
  pw_taint_constraint (*if_equal)(const pw_page_node *call, const pw_page_node *other);
  /* What it says about an argument that the result holds only these characters. */
  pw_taint_constraint (*if_limited)(const pw_page_node *call, pw_charset allowed);
  /* Whether the result is at most one byte of argument 0. */
  bool (*is_one_byte)(const pw_page_node *call);
  /* A string whose tags, attributes and quotes the result has unchanged, or NULL. */
  const pw_page_node *(*same_markup)(const pw_page_node *call);
};

/* For the operations of a language that are not functions. */
extern const pw_page_semantics pw_page_number_cast;   /* (int) and (float) */
extern const pw_page_semantics pw_page_string_offset; /* arguments[0][arguments[1]] of a string */
extern const pw_page_semantics pw_page_test_mark;     /* see PW_TRAIT_MARKS_TEST */
extern const pw_page_semantics pw_page_no_semantics;  /* zeroed */

/* Never NULL, whatever the value is, and even if that is NULL. */
static inline const pw_page_semantics *pw_page_semantics_of(const pw_page_node *value) {
  bool has_own = value && value->kind == PW_PAGE_UNKNOWN && value->unknown.semantics;
  return has_own ? value->unknown.semantics : &pw_page_no_semantics;
}

/* Whether the value is the result of a function with any of these traits. */
static inline bool pw_page_has_trait(const pw_page_node *value, unsigned traits) {
  return pw_page_semantics_of(value)->traits & traits;
}

/* Whether the value is at most one byte of its first argument, if that is a string. */
bool pw_page_is_byte(const pw_page_node *value);
/* Whether the bytes of the unknown's argument can be among its own. */
bool pw_page_is_carried(const pw_page_node *unknown, unsigned position);
/* Whether the first is a decoder that gives back what went into the second, which may be NULL. */
bool pw_page_undoes(const pw_page_node *decoder, const pw_page_node *encoder);

#endif
