#include "lang/php/builtin/library.h"

#include "lang/php/builtin/array/families.h"
#include "lang/php/builtin/regex/families.h"
#include "lang/php/builtin/regex/pattern.h"
#include "lang/php/builtin/scalar/families.h"
#include "lang/php/builtin/string/families.h"
#include "lang/php/builtin/support/cache.h"
#include "lang/php/builtin/support/embedded.h"
#include "lang/php/builtin/system/constant.h"
#include "lang/php/builtin/system/extension.h"
#include "lang/php/builtin/system/families.h"

#include <assert.h>
#include <string.h>

static const pw_php_builtin *const families[] = {
    pw_php_array_builtins,       pw_php_cursor_builtins,  pw_php_cut_builtins,
    pw_php_environment_builtins, pw_php_escape_builtins,  pw_php_extension_builtins,
    pw_php_file_builtins,        pw_php_folder_builtins,  pw_php_format_builtins,
    pw_php_input_builtins,       pw_php_json_builtins,    pw_php_list_builtins,
    pw_php_match_builtins,       pw_php_math_builtins,    pw_php_path_builtins,
    pw_php_pure_builtins,        pw_php_replace_builtins, pw_php_search_builtins,
    pw_php_set_builtins,         pw_php_sort_builtins,    pw_php_substitute_builtins,
    pw_php_trim_builtins,        pw_php_type_builtins,    pw_php_multibyte_builtins,
    pw_php_written_builtins,     pw_php_date_builtins,    pw_php_dump_builtins};

static pw_php_builtin *copy_row(pw_php_library_cache *library, const pw_php_builtin *row,
                                const char *name, size_t size) {
  pw_php_builtin *copy = pw_arena_copy(&library->arena, row, sizeof *row);
  copy->name = pw_arena_copy(&library->arena, name, size);
  return copy;
}

static void add_row(pw_php_library_cache *library, const pw_php_builtin *row) {
  for (const char *name = row->name; *name;) {
    size_t size = strcspn(name, " ");
    void **known = pw_php_index_at(&library->functions, name, size);
    assert(!*known); /* no name has two rows */
    *known = copy_row(library, row, name, size);
    name += size + (name[size] == ' ');
  }
}

static void add_families(pw_php_library_cache *library) {
  for (size_t i = 0; i < PW_COUNT(families); i++)
    for (const pw_php_builtin *row = families[i]; row->name; row++) add_row(library, row);
}

static const pw_php_builtin *find_function(pw_php *php, const char *name) {
  pw_php_library_cache *library = pw_php_cache_of(php);
  if (!library->functions.items.count) add_families(library);
  const pw_php_builtin *row = pw_php_index_find(&library->functions, name);
  if (row) return row;
  row = pw_php_extension_row(name);
  if (!row) return NULL;
  size_t size = strlen(name);
  return *pw_php_index_at(&library->functions, name, size) = copy_row(library, row, name, size);
}

static pw_php_condition has_function(pw_php *php, const char *name) {
  return pw_php_is_function_installed(php, name, find_function(php, name));
}

static void free_cache(void *state) {
  pw_php_library_cache *library = state;
  if (!library) return;
  for (size_t i = 0; i < library->patterns.items.count; i++)
    pw_php_pattern_free(library->patterns.items.items[i]);
  pw_php_index_free(&library->functions);
  pw_php_index_free(&library->constants);
  pw_php_index_free(&library->patterns);
  pw_php_index_free(&library->answers);
  pw_coprocess_free(library->helper);
  pw_text_free(&library->scratch);
  pw_arena_free(&library->arena);
  free(library);
}

const pw_php_library pw_php_standard_library = {.find_function = find_function,
                                                .find_constant = pw_php_predefined_constant,
                                                .has_function = has_function,
                                                .has_class = pw_php_is_class_installed,
                                                .is_database = pw_php_is_database_class,
                                                .prelude = pw_php_prelude_source,
                                                .free_state = free_cache};

const char *pw_php_library_warning(pw_php *php) {
  if (!pw_php_cache_of(php)->helper_failures) return NULL;
  return "php is not installed, crashed or did not answer, so some less common built-in functions "
         "gave unknowns for known arguments";
}
