/* What the families of built-in functions share. Private to this folder.
 *
 * A family is a table that ends with a zeroed row. A row's name may be several, between spaces. */
#ifndef PW_LANG_PHP_BUILTIN_SUPPORT_BUILTIN_H
#define PW_LANG_PHP_BUILTIN_SUPPORT_BUILTIN_H

#include "base/os/coprocess.h"
#include "base/vector.h"
#include "lang/php/builtin/library.h"
#include "lang/php/builtin/support/items.h"

#include <string.h>

/* For the members of a row that have a bit for each argument. */
enum { PW_PHP_EVERY_ARGUMENT = 0xff };

/* No built-in makes a constant string or array that is larger; it gives an unknown instead. */
enum { PW_PHP_LONGEST_STRING = 4 << 20, PW_PHP_LONGEST_ARRAY = 1 << 14 };

extern const pw_php_builtin pw_php_array_builtins[], pw_php_cursor_builtins[],
    pw_php_cut_builtins[], pw_php_environment_builtins[], pw_php_escape_builtins[],
    pw_php_extension_builtins[], pw_php_file_builtins[], pw_php_format_builtins[],
    pw_php_input_builtins[], pw_php_json_builtins[], pw_php_list_builtins[],
    pw_php_match_builtins[], pw_php_math_builtins[], pw_php_path_builtins[], pw_php_pure_builtins[],
    pw_php_replace_builtins[], pw_php_search_builtins[], pw_php_set_builtins[],
    pw_php_sort_builtins[], pw_php_substitute_builtins[], pw_php_trim_builtins[],
    pw_php_type_builtins[];

/* Remembers something for each distinct string. */
typedef struct pw_php_index {
  pw_names names;
  PW_VECTOR(void *) items;
} pw_php_index;

/* One worker's tables and caches. */
typedef struct pw_php_library_cache {
  pw_arena arena;
  pw_php_index functions, constants, patterns, answers;
  pw_coprocess *helper;
  unsigned helper_failures;
  pw_text scratch; /* for a built-in that calls nothing while it uses it */
} pw_php_library_cache;

pw_php_library_cache *pw_php_library_of(pw_php *php);
/* The item for this string, at first NULL. The pointer lasts until the next call. */
void **pw_php_index_at(pw_php_index *index, const char *bytes, size_t size);
void *pw_php_index_find(const pw_php_index *index, const char *name);
/* Whether `word` is in a list of words between spaces. One that ends in * stands for a prefix. */
bool pw_php_listed(const char *list, const char *word);
/* The row for a function of an optional extension that has no row of its own, or NULL. */
const pw_php_builtin *pw_php_extension_row(const char *name);

/* Arguments. */
static inline pw_php_value pw_php_argument(const pw_php_call *call, uint32_t index) {
  return index < call->count ? call->arguments[index] : pw_php_null;
}
static inline pw_php_value pw_php_string_at(const pw_php_call *call, uint32_t index) {
  return pw_php_to_string(call->php, pw_php_argument(call, index));
}
static inline pw_php_value pw_php_array_at(const pw_php_call *call, uint32_t index) {
  return pw_php_to_array(call->php, pw_php_argument(call, index));
}
/* `bytes` is NULL unless it is constant. A missing argument is empty. */
static inline pw_php_text pw_php_text_at(const pw_php_call *call, uint32_t index) {
  return pw_php_bytes(call->php, pw_php_argument(call, index));
}
/* False unless it is constant. `integer` is left alone if the argument is missing or null. */
bool pw_php_integer_at(const pw_php_call *call, uint32_t index, int64_t *integer);
bool pw_php_flag_at(const pw_php_call *call, uint32_t index, bool *flag);
bool pw_php_all_constant(const pw_php_call *call);
/* Writes to an argument that is passed by reference, if there is one. */
static inline void pw_php_give_back(pw_php_call *call, uint32_t index, pw_php_value value) {
  if (index < call->count) call->arguments[index] = value;
}

/* The part of `size` items that an offset and a length select, as in substr. */
typedef struct pw_php_range {
  size_t start, end;
} pw_php_range;
pw_php_range pw_php_range_of(int64_t size, int64_t offset, int64_t length);

/* Results. */
/* The call's result as an unknown that may hold the literals of `parts`, which may be NULL. */
pw_php_value pw_php_opaque(const pw_php_call *call, pw_php_value parts);
/* The same for the call with another first argument, which is a part of the real one. */
pw_php_value pw_php_opaque_part(const pw_php_call *call, pw_php_value part);
/* An unknown that is the same wherever this name is asked for. */
pw_php_value pw_php_setting_named(pw_php *php, const char *name, unsigned types);
/* Either value; a NULL one is left out. */
pw_php_value pw_php_either(pw_php *php, pw_php_value one, pw_php_value other);
/* Calls another built-in. Never NULL. */
pw_php_value pw_php_delegate(pw_php *php, const char *name, pw_php_value *arguments,
                             uint32_t count);
/* For the `parts` of an unknown: the literals of both. */
pw_php_value pw_php_both(pw_php *php, pw_php_value one, pw_php_value other);

/* The helper process. Each gives an unknown or NULL if it cannot answer. */
/* Real PHP's result, if every argument is constant. */
pw_php_value pw_php_evaluate(pw_php_call *call);
/* The same for a function that copies from its first argument, whose literals are kept. */
pw_php_value pw_php_evaluate_copy(pw_php_call *call);
/* The same for one that also inserts its arguments from the third on, as wordwrap does. */
pw_php_value pw_php_evaluate_inserting(pw_php_call *call);
/* serialize, which mostly needs no helper. */
pw_php_value pw_php_serialize(pw_php_call *call);

#endif
