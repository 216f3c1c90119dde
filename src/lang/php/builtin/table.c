/* Finds built-ins by name, and owns each worker's caches. */
#include "lang/php/builtin/regex/pattern.h"
#include "lang/php/builtin/support/builtin.h"
#include "lang/php/builtin/support/embedded.h"

static const pw_php_builtin *const families[] = {
    pw_php_array_builtins,       pw_php_cursor_builtins,     pw_php_cut_builtins,
    pw_php_environment_builtins, pw_php_escape_builtins,     pw_php_extension_builtins,
    pw_php_file_builtins,        pw_php_format_builtins,     pw_php_input_builtins,
    pw_php_json_builtins,        pw_php_list_builtins,       pw_php_match_builtins,
    pw_php_math_builtins,        pw_php_path_builtins,       pw_php_pure_builtins,
    pw_php_replace_builtins,     pw_php_search_builtins,     pw_php_set_builtins,
    pw_php_sort_builtins,        pw_php_substitute_builtins, pw_php_trim_builtins,
    pw_php_type_builtins};

void **pw_php_index_at(pw_php_index *index, const char *bytes, size_t size) {
  uint32_t number = pw_names_intern(&index->names, bytes, size);
  if (number == index->items.count) PW_PUSH(index->items, NULL);
  return &index->items.items[number];
}

void *pw_php_index_find(const pw_php_index *index, const char *name) {
  uint32_t number = pw_names_find(&index->names, name, strlen(name));
  return number == PW_NO_NAME ? NULL : index->items.items[number];
}

static void free_index(pw_php_index *index) {
  pw_names_free(&index->names);
  PW_RELEASE(index->items);
}

bool pw_php_listed(const char *list, const char *word) {
  while (*list) {
    size_t size = strcspn(list, " *");
    if (!strncmp(list, word, size) && (list[size] == '*' || !word[size])) return true;
    list += size + strspn(list + size, " *");
  }
  return false;
}

static pw_php_builtin *copy_row(pw_php_library_cache *library, const pw_php_builtin *row,
                                const char *name, size_t size) {
  pw_php_builtin *copy = pw_arena_copy(&library->arena, row, sizeof *row);
  copy->name = pw_arena_copy(&library->arena, name, size);
  return copy;
}

static void add_row(pw_php_library_cache *library, const pw_php_builtin *row) {
  for (const char *name = row->name; *name;) {
    size_t size = strcspn(name, " ");
    *pw_php_index_at(&library->functions, name, size) = copy_row(library, row, name, size);
    name += size + (name[size] == ' ');
  }
}

pw_php_library_cache *pw_php_library_of(pw_php *php) {
  void **state = pw_php_library_state(php);
  if (*state) return *state;
  pw_php_library_cache *library = *state = pw_memory_new(1, sizeof *library);
  for (size_t i = 0; i < PW_COUNT(families); i++)
    for (const pw_php_builtin *row = families[i]; row->name; row++) add_row(library, row);
  return library;
}

const pw_php_builtin *pw_php_library_find(pw_php *php, const char *name) {
  pw_php_library_cache *library = pw_php_library_of(php);
  const pw_php_builtin *row = pw_php_index_find(&library->functions, name);
  if (row) return row;
  row = pw_php_extension_row(name);
  if (!row) return NULL;
  size_t size = strlen(name);
  return *pw_php_index_at(&library->functions, name, size) = copy_row(library, row, name, size);
}

static void free_cache(void *state) {
  pw_php_library_cache *library = state;
  if (!library) return;
  for (size_t i = 0; i < library->patterns.items.count; i++)
    pw_php_pattern_free(library->patterns.items.items[i]);
  free_index(&library->functions);
  free_index(&library->constants);
  free_index(&library->patterns);
  free_index(&library->answers);
  pw_coprocess_free(library->helper);
  pw_text_free(&library->scratch);
  pw_arena_free(&library->arena);
  free(library);
}

const pw_php_library pw_php_standard_library = {.find_function = pw_php_library_find,
                                                .find_constant = pw_php_library_constant,
                                                .has_function = pw_php_library_has_function,
                                                .has_class = pw_php_library_has_class,
                                                .is_database = pw_php_library_is_database,
                                                .prelude = pw_php_prelude_source,
                                                .free_state = free_cache};
