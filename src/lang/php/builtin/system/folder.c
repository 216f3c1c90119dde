/* Listing the application's folders, with what it has written into them. */
#include "base/tunables.h"
#include "lang/php/builtin/support/arguments.h"
#include "lang/php/builtin/support/items.h"
#include "lang/php/builtin/support/results.h"
#include "lang/php/builtin/system/families.h"
#include "lang/php/state/installed.h"
#include "lang/php/state/overlay.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum { MARK = 2, NO_SORT = 4, BRACES = 1024, ONLY_FOLDERS = 8192 };

static pw_php_presence presence_on_disk(pw_php *php, const char *path) {
  if (strstr(path, "://")) return PW_PHP_OUTSIDE;
  return *path ? pw_php_presence_at(php, pw_php_absolute_path(php, path)) : PW_PHP_MISSING;
}

static pw_php_value is_folder_there(pw_php *php, pw_php_value content, void *on_disk) {
  (void)php;
  return content == pw_php_absent ? on_disk : pw_php_bool(content == pw_php_true);
}

static pw_php_value is_there(pw_php *php, pw_php_value content, void *on_disk) {
  (void)php;
  return content == pw_php_absent ? on_disk : pw_php_bool(content != pw_php_false);
}

/* Where one of those two holds of a path. */
static pw_php_condition where(pw_php *php, pw_php_mapper *test, pw_php_value path, bool on_disk) {
  return pw_php_truth(
      php, pw_php_map_choice(php, pw_php_written(php, path), test, (void *)pw_php_bool(on_disk)));
}

static int by_name(const void *one, const void *other) {
  return strcmp(*(const char *const *)one, *(const char *const *)other);
}

/* The names on the disk, and those that were written. NULL if they cannot be read. */
static pw_php_value list_names(pw_php *php, const char *folder, bool is_on_disk) {
  struct dirent **entries = NULL;
  int count = is_on_disk ? scandir(pw_php_program_real_path(pw_php_program_of(php), folder),
                                   &entries, NULL, NULL)
                         : 0;
  if (count < 0) return NULL;
  pw_php_value written = pw_php_written_names(php, folder), list = pw_php_empty_array;
  PW_VECTOR(const char *) names = {0};
  PW_PUSH(names, ".");
  PW_PUSH(names, "..");
  for (int i = 0; i < count; i++) PW_PUSH(names, entries[i]->d_name);
  for (pw_php_entry entry = {0}; pw_php_array_next(php, written, &entry);)
    PW_PUSH(names, pw_php_bytes(php, entry.value).bytes);
  qsort((void *)names.items, names.count, sizeof *names.items, by_name);
  pw_php_value prefix =
      pw_php_plain_concat(php, pw_php_c_string(php, folder), pw_php_c_string(php, "/"));
  for (size_t i = 0; i < names.count; i++) {
    if (i && !strcmp(names.items[i], names.items[i - 1])) continue;
    pw_php_value name = pw_php_c_string(php, names.items[i]);
    bool is_twice = i + 1 < names.count && !strcmp(names.items[i], names.items[i + 1]);
    pw_php_condition present =
        pw_php_array_get(php, written, name) == pw_php_absent
            ? pw_php_always
            : where(php, is_there, pw_php_plain_concat(php, prefix, name), is_twice);
    list = pw_php_array_add(php, list, present, NULL, name);
  }
  pw_php_spend(php, 2 * PW_TUNED(builtin_file_steps) + 10 * names.count);
  PW_RELEASE(names);
  while (count) free(entries[--count]);
  free((void *)entries);
  return list;
}

/* The sorted names in a folder; false if it is not one, and NULL if that is not known. */
static pw_php_value listing(pw_php *php, pw_php_value path) {
  pw_php_text text = pw_php_bytes(php, path);
  if (!text.bytes) return NULL;
  pw_php_presence presence =
      strlen(text.bytes) == text.size ? presence_on_disk(php, text.bytes) : PW_PHP_MISSING;
  if (presence == PW_PHP_OUTSIDE) return NULL;
  pw_php_condition exists = where(php, is_folder_there, path, presence == PW_PHP_IS_FOLDER);
  if (exists == pw_php_never) return pw_php_false;
  pw_php_value names =
      list_names(php, pw_php_absolute_path(php, text.bytes), presence == PW_PHP_IS_FOLDER);
  return names ? pw_php_choice(php, exists, names, pw_php_false) : NULL;
}

/* The same for a folder that the program names, which an installer may have made. */
static pw_php_value named_listing(pw_php *php, pw_php_value path) {
  pw_php_value names = listing(php, path);
  const char *text = pw_php_bytes(php, path).bytes;
  return names == pw_php_false && *text && presence_on_disk(php, text) == PW_PHP_MISSING &&
                 pw_php_may_exist(php, pw_php_absolute_path(php, text))
             ? NULL
             : names;
}

static pw_php_value in_order(pw_php *php, pw_php_value names, void *context) {
  int64_t order = 0;
  if (names == pw_php_false) return names;
  if (!pw_php_integer_at(context, 1, &order) || order > 1)
    return pw_php_unordered(php, names, true);
  return order ? pw_php_delegate(php, "array_reverse", &names, 1) : names;
}

static pw_php_value scan_folder(pw_php_call *call) {
  pw_php_value names = named_listing(call->php, call->arguments[0]);
  return names ? pw_php_map_choice(call->php, names, in_order, call) : NULL;
}

/* Marks the unknown that opendir gives, whose argument is the path. */
static const pw_page_semantics folder_handle;

static pw_php_value open_folder(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value names = named_listing(php, call->arguments[0]);
  if (!names) return NULL;
  return pw_php_choice(
      php, pw_php_has_type(php, names, PW_TYPE_ARRAY),
      pw_php_result_of(php, call->builtin, call->arguments, 1, PW_TYPE_OBJECT, NULL), pw_php_false);
}

/* The system chooses the order, so each call gives any of the names. */
static pw_php_value read_folder(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value handle = call->arguments[0];
  if (handle == pw_php_false) return handle;
  if (pw_page_semantics_of(handle) != &folder_handle || !handle->unknown.count) return NULL;
  pw_php_value names = named_listing(php, handle->unknown.arguments[0]);
  if (!names || !(names = pw_php_only(php, names, PW_TYPE_ARRAY))) return NULL;
  pw_php_condition has_more =
      pw_php_truth(php, pw_php_unknown(php, PW_SOURCE_ENVIRONMENT, "readdir", PW_TYPE_BOOL));
  return pw_php_choice(php, has_more, pw_php_array_any(php, names), pw_php_false);
}

/* ---- glob ---- */

typedef struct globbing {
  pw_php *php;
  int64_t flags;
  pw_php_value paths;
} globbing;

static void add_path(globbing *self, pw_php_value path) {
  pw_php *php = self->php;
  pw_php_presence presence = presence_on_disk(php, pw_php_bytes(php, path).bytes);
  pw_php_condition is_folder = where(php, is_folder_there, path, presence == PW_PHP_IS_FOLDER),
                   present = self->flags & ONLY_FOLDERS
                                 ? is_folder
                                 : where(php, is_there, path, presence != PW_PHP_MISSING);
  if (presence == PW_PHP_OUTSIDE && self->flags & ONLY_FOLDERS) present = pw_php_maybe;
  if (self->flags & MARK)
    path = pw_php_choice(php, is_folder, pw_php_concat(php, path, pw_php_c_string(php, "/")), path);
  self->paths = pw_php_array_add(php, self->paths, present, NULL, path);
}

/* Adds the paths that start with `prefix` and go on as `pattern`. False if they are not known. */
static bool add_matches(globbing *self, pw_php_value prefix, const char *pattern) {
  pw_php *php = self->php;
  size_t plain = strcspn(pattern, "*?[\\");
  while (pattern[plain] && plain && pattern[plain - 1] != '/') plain--;
  prefix = pw_php_concat(php, prefix, pw_php_string(php, pattern, plain));
  pattern += plain;
  if (!*pattern) {
    add_path(self, prefix);
    return true;
  }
  pw_php_value names = listing(php, prefix->size ? prefix : pw_php_c_string(php, "."));
  if (!names || names == pw_php_false) return names;
  names = pw_php_only(php, names, PW_TYPE_ARRAY);
  size_t size = strcspn(pattern, "/");
  const char *segment = pw_php_bytes(php, pw_php_string(php, pattern, size)).bytes;
  for (pw_php_entry entry = {0}; pw_php_array_next(php, names, &entry);) {
    const char *name = pw_php_bytes(php, entry.value).bytes;
    if (!name || (!fnmatch(segment, name, FNM_PERIOD) &&
                  !add_matches(self, pw_php_concat(php, prefix, entry.value), pattern + size)))
      return false;
  }
  return true;
}

/* The comma or the brace that ends the alternative which starts at `at`, or the text's end. */
static const char *end_of_alternative(const char *at) {
  for (unsigned depth = 0; *at && (depth || (*at != ',' && *at != '}')); at++) {
    depth += (unsigned)((*at == '{') - (*at == '}'));
    at += *at == '\\' && at[1];
  }
  return at;
}

/* The same for each pattern that the braces stand for. */
static bool add_expansions(globbing *self, const char *pattern) {
  pw_php *php = self->php;
  const char *open = self->flags & BRACES ? strchr(pattern, '{') : NULL,
             *close = open ? end_of_alternative(open + 1) : "";
  while (*close == ',') close = end_of_alternative(close + 1);
  if (!pw_php_has_time(php)) return false;
  if (!*close)
    return (pattern[strcspn(pattern, "*?[\\")] ||
            named_listing(php, pw_php_c_string(php, pattern))) &&
           add_matches(self, pw_php_empty_string, pattern);
  pw_text expanded = {0};
  bool is_known = open == pattern || open[-1] != '\\';
  for (const char *at = open + 1, *end; is_known && at <= close; at = end + 1) {
    end = end_of_alternative(at);
    pw_text_clear(&expanded);
    pw_text_format(&expanded, "%.*s%.*s%s", (int)(open - pattern), pattern, (int)(end - at), at,
                   close + 1);
    is_known = add_expansions(self, pw_text_string(&expanded));
  }
  pw_text_free(&expanded);
  return is_known;
}

static pw_php_value glob_paths(pw_php_call *call) {
  pw_php_text pattern = pw_php_text_at(call, 0);
  globbing self = {call->php, .paths = pw_php_empty_array};
  if (!pattern.size || !pw_php_integer_at(call, 1, &self.flags) ||
      self.flags & ~(MARK | NO_SORT | BRACES | ONLY_FOLDERS))
    return NULL;
  return add_expansions(&self, pattern.bytes) ? self.paths : NULL;
}

const pw_php_builtin pw_php_folder_builtins[] = {
    {"scandir", scan_folder, PW_TYPE_ARRAY | PW_TYPE_FALSE, 1, .split = 1, .source = PW_SOURCE_FILE,
     PW_PHP_CARRIES_NOTHING},
    {"opendir", open_folder, PW_TYPE_OBJECT | PW_TYPE_FALSE, 1, .split = 1,
     .source = PW_SOURCE_FILE, .semantics = &folder_handle},
    {"readdir", read_folder, PW_TYPE_STRING | PW_TYPE_FALSE, 1, .split = 1,
     .source = PW_SOURCE_FILE},
    {"glob", glob_paths, PW_TYPE_ARRAY | PW_TYPE_FALSE, 1, .split = 1, .source = PW_SOURCE_FILE,
     PW_PHP_CARRIES_NOTHING},
    {0}};
