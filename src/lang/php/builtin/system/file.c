/* Reading the application's own files. Whatever lies outside it is unknown, and is not touched. */
#include "base/tunables.h"
#include "lang/php/builtin/support/arguments.h"
#include "lang/php/builtin/support/cache.h"
#include "lang/php/builtin/support/items.h"
#include "lang/php/builtin/support/results.h"
#include "lang/php/builtin/system/families.h"
#include "lang/php/builtin/taint/validators.h"
#include "lang/php/state/installed.h"

#include <dirent.h>
#include <fnmatch.h>
#include <string.h>

enum { FILES = 1 << PW_PHP_IS_FILE, FOLDERS = 1 << PW_PHP_IS_FOLDER, MERELY_EXISTS = 1 << 8 };
enum { WRITES_TEXT, WRITES_FORMAT, WRITES_FORMAT_OF_ARRAY };
enum { IGNORE_NEW_LINES = 2, SKIP_EMPTY_LINES = 4, MARK = 2, NO_SORT = 4, ONLY_FOLDERS = 8192 };

typedef struct location {
  const char *path; /* absolute */
  pw_php_presence presence;
} location;

static location locate_path(pw_php *php, const char *path) {
  if (strstr(path, "://")) return (location){NULL, PW_PHP_OUTSIDE};
  if (!*path) return (location){NULL, PW_PHP_MISSING};
  path = pw_php_absolute_path(php, path);
  return (location){path, pw_php_program_probe(pw_php_program_of(php), path)};
}

static location locate(pw_php *php, pw_php_value value) {
  pw_php_text path = pw_php_bytes(php, value);
  if (!path.bytes) return (location){NULL, PW_PHP_OUTSIDE};
  location found = locate_path(php, strlen(path.bytes) == path.size ? path.bytes : "");
  if (found.presence == PW_PHP_MISSING && found.path && pw_php_may_exist(php, found.path))
    found.presence = PW_PHP_OUTSIDE;
  return found;
}

static pw_php_value exists(pw_php_call *call) {
  pw_php *php = call->php;
  int wanted = call->builtin->variant;
  pw_php_presence presence = locate(php, call->arguments[0]).presence;
  if (presence != PW_PHP_OUTSIDE) return pw_php_bool(wanted >> presence & 1);
  if (wanted == FOLDERS) return pw_php_opaque(call, NULL);
  pw_php_condition is_there = pw_php_file_exists(php, call->arguments[0]);
  if (wanted & MERELY_EXISTS) return pw_php_from_condition(php, is_there);
  return pw_php_choice(php, is_there, pw_php_opaque(call, NULL), pw_php_false);
}

/* For what fails on a missing file, and is otherwise unknown. */
static pw_php_value needs_file(pw_php_call *call) {
  return locate(call->php, call->arguments[0]).presence == PW_PHP_MISSING ? pw_php_false : NULL;
}

static pw_php_value open_file(pw_php_call *call) {
  pw_php_text mode = pw_php_text_at(call, 1), path = pw_php_text_at(call, 0);
  if (path.bytes && !strcmp(path.bytes, "php://output"))
    return pw_php_setting_named(call->php, path.bytes, PW_TYPE_OBJECT);
  if (path.bytes && !strcmp(path.bytes, "php://input"))
    return pw_php_unknown(call->php, PW_SOURCE_REQUEST, "php://input", PW_TYPE_OBJECT);
  return mode.bytes && *mode.bytes == 'r' && call->count < 3 ? needs_file(call) : NULL;
}

static pw_php_value is_output(pw_php *php, pw_php_value handle, void *output) {
  (void)php;
  return pw_php_bool(handle == output);
}

/* Writing is not carried out, unless it is to the page. */
static pw_php_value write_file(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value output = pw_php_setting_named(php, "php://output", PW_TYPE_OBJECT),
               text = call->arguments[1];
  pw_php_condition prints =
      pw_php_truth(php, pw_php_map_choice(php, call->arguments[0], is_output, (void *)output));
  if (prints == pw_php_never) return NULL;
  if (call->builtin->variant)
    text = pw_php_delegate(
        php, call->builtin->variant == WRITES_FORMAT_OF_ARRAY ? "vsprintf" : "sprintf",
        call->arguments + 1, call->count - 1);
  else if (call->count > 2 || text->types & PW_TYPE_ARRAY)
    text = pw_php_result_of(php, call->builtin, call->arguments + 1, call->count - 1,
                            PW_TYPE_STRING, text);
  pw_php_echo(php, pw_php_choice(php, prints, pw_php_to_string(php, text), pw_php_empty_string));
  return pw_php_opaque(call, NULL);
}

static pw_php_value put_contents(pw_php_call *call) {
  pw_php_text path = pw_php_text_at(call, 0);
  if (!path.bytes || strcmp(path.bytes, "php://output") != 0) return NULL;
  pw_php_value text = call->arguments[1];
  pw_php_echo(call->php, text->types == PW_TYPE_ARRAY
                             ? pw_php_delegate(call->php, "implode", &text, 1)
                             : text);
  return pw_php_opaque(call, NULL);
}

static pw_php_value read_handle(pw_php_call *call) {
  if (call->arguments[0]->flags & PW_PAGE_TAINTED && call->arguments[0]->kind == PW_PAGE_UNKNOWN &&
      call->arguments[0]->unknown.step == PW_STEP_ROOT)
    return pw_php_unknown(call->php, PW_SOURCE_REQUEST, "php://input", call->builtin->types);
  return NULL;
}

static pw_php_value real_path(pw_php_call *call) {
  location found =
      locate(call->php, call->arguments[0]->size || !pw_php_is_constant(call->arguments[0])
                            ? call->arguments[0]
                            : pw_php_c_string(call->php, "."));
  if (found.presence == PW_PHP_OUTSIDE) return pw_php_opaque(call, NULL);
  char *resolved = found.presence == PW_PHP_MISSING ? NULL : realpath(found.path, NULL);
  pw_php_value result = resolved ? pw_php_c_string(call->php, resolved) : pw_php_false;
  free(resolved);
  return result;
}

static pw_php_value contents(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_text name = pw_php_text_at(call, 0);
  if (name.bytes && !strcmp(name.bytes, "php://input"))
    return pw_php_unknown(php, PW_SOURCE_REQUEST, "php://input", PW_TYPE_STRING);
  location found = locate(php, call->arguments[0]);
  if (found.presence == PW_PHP_MISSING) return pw_php_false;
  pw_text *content = &pw_php_cache_of(php)->scratch;
  pw_text_clear(content);
  if (found.presence != PW_PHP_IS_FILE ||
      !pw_php_program_read(pw_php_program_of(php), found.path, PW_PHP_LONGEST_STRING, content))
    return pw_php_unknown(php, PW_SOURCE_FILE, call->builtin->name, PW_TYPE_STRING | PW_TYPE_FALSE);
  pw_php_spend(php, PW_TUNED(builtin_file_steps) + content->size / 64);
  return pw_php_string(php, pw_text_string(content), content->size);
}

static pw_php_value file_get_contents(pw_php_call *call) {
  pw_php_value whole = contents(call);
  if (call->count < 4 || !pw_php_is(whole, PW_TYPE_STRING)) return whole;
  return pw_php_delegate(call->php, "substr",
                         (pw_php_value[]){whole, call->arguments[3], pw_php_argument(call, 4)}, 3);
}

static pw_php_value readfile(pw_php_call *call) {
  pw_php_value whole = contents(call);
  pw_php_echo(call->php, whole);
  return whole == pw_php_false ? whole : NULL;
}

static pw_php_value file_lines(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value whole = contents(call), lines = pw_php_empty_array;
  if (whole == pw_php_false) return whole;
  pw_php_text text = pw_php_bytes(php, whole);
  int64_t flags = 0;
  if (!text.bytes || !pw_php_integer_at(call, 1, &flags)) return NULL;
  for (size_t at = 0, next; at < text.size; at = next) {
    const char *newline = memchr(text.bytes + at, '\n', text.size - at);
    size_t end = next = newline ? (size_t)(newline + 1 - text.bytes) : text.size;
    if (newline && flags & IGNORE_NEW_LINES) end -= end - at > 1 && newline[-1] == '\r' ? 2 : 1;
    if (end > at || !(flags & SKIP_EMPTY_LINES))
      lines =
          pw_php_array_add(php, lines, pw_php_always, NULL, pw_php_slice(php, whole, at, end - at));
  }
  return lines;
}

static int by_name(const struct dirent **one, const struct dirent **other) {
  return strcmp((*one)->d_name, (*other)->d_name);
}

/* The sorted names in a folder; false if it is not one, and NULL if that is not known. */
static pw_php_value listing(pw_php *php, location folder) {
  if (folder.presence != PW_PHP_IS_FOLDER)
    return folder.presence == PW_PHP_OUTSIDE ? NULL : pw_php_false;
  struct dirent **entries;
  int count = scandir(folder.path, &entries, NULL, by_name);
  if (count < 0) return NULL;
  pw_php_value names = pw_php_empty_array;
  for (int i = 0; i < count; i++) {
    names =
        pw_php_array_add(php, names, pw_php_always, NULL, pw_php_c_string(php, entries[i]->d_name));
    free(entries[i]);
  }
  free((void *)entries);
  pw_php_spend(php, 2 * PW_TUNED(builtin_file_steps) + 10 * (size_t)count);
  return names;
}

static pw_php_value scan_folder(pw_php_call *call) {
  pw_php_value names = listing(call->php, locate(call->php, call->arguments[0]));
  int64_t order = 0;
  if (!names || names == pw_php_false) return names;
  if (!pw_php_integer_at(call, 1, &order) || order > 1)
    return pw_php_unordered(call->php, names, true);
  return order ? pw_php_delegate(call->php, "array_reverse", &names, 1) : names;
}

/* Marks the unknown that opendir gives, whose argument is the path. */
static const pw_page_semantics folder_handle;

static pw_php_value open_folder(pw_php_call *call) {
  pw_php_presence presence = locate(call->php, call->arguments[0]).presence;
  if (presence == PW_PHP_OUTSIDE) return NULL;
  return presence == PW_PHP_IS_FOLDER
             ? pw_php_result_of(call->php, call->builtin, call->arguments, 1, PW_TYPE_OBJECT, NULL)
             : pw_php_false;
}

/* The system chooses the order, so each call gives any of the names. */
static pw_php_value read_folder(pw_php_call *call) {
  pw_php_value handle = call->arguments[0];
  if (handle == pw_php_false) return handle;
  if (pw_page_semantics_of(handle) != &folder_handle || !handle->unknown.count) return NULL;
  pw_php_value names = listing(call->php, locate(call->php, handle->unknown.arguments[0]));
  if (!names || names == pw_php_false) return NULL;
  pw_php_condition has_more = pw_php_truth(
      call->php, pw_php_unknown(call->php, PW_SOURCE_ENVIRONMENT, "readdir", PW_TYPE_BOOL));
  return pw_php_choice(call->php, has_more, pw_php_array_any(call->php, names), pw_php_false);
}

/* Adds the paths that start with `prefix` and go on as `pattern`. False if they are not known. */
static bool add_matches(pw_php *php, pw_php_value *paths, pw_php_value prefix, const char *pattern,
                        int64_t flags) {
  size_t plain = strcspn(pattern, "*?[\\");
  while (pattern[plain] && plain && pattern[plain - 1] != '/') plain--;
  prefix = pw_php_concat(php, prefix, pw_php_string(php, pattern, plain));
  pattern += plain;
  location here = locate_path(php, prefix->size ? pw_php_bytes(php, prefix).bytes : ".");
  if (!*pattern) {
    if (here.presence == PW_PHP_IS_FOLDER && flags & MARK)
      prefix = pw_php_concat(php, prefix, pw_php_c_string(php, "/"));
    if (here.presence == PW_PHP_IS_FOLDER ||
        (here.presence != PW_PHP_MISSING && !(flags & ONLY_FOLDERS)))
      *paths = pw_php_array_add(php, *paths, pw_php_always, NULL, prefix);
    else if (here.presence == PW_PHP_OUTSIDE)
      *paths = pw_php_array_add(php, *paths, pw_php_maybe, NULL, prefix);
    return true;
  }
  pw_php_value names = listing(php, here);
  if (!names || names == pw_php_false) return names;
  size_t size = strcspn(pattern, "/");
  const char *segment = pw_php_bytes(php, pw_php_string(php, pattern, size)).bytes;
  for (pw_php_entry entry = {0}; pw_php_array_next(php, names, &entry);)
    if (!fnmatch(segment, pw_php_bytes(php, entry.value).bytes, FNM_PERIOD) &&
        !add_matches(php, paths, pw_php_concat(php, prefix, entry.value), pattern + size, flags))
      return false;
  return true;
}

static pw_php_value glob_paths(pw_php_call *call) {
  pw_php_text pattern = pw_php_text_at(call, 0);
  pw_php_value paths = pw_php_empty_array;
  int64_t flags = 0;
  if (!pattern.size || !pw_php_integer_at(call, 1, &flags) ||
      flags & ~(MARK | NO_SORT | ONLY_FOLDERS))
    return NULL;
  const char *wild = pattern.bytes + strcspn(pattern.bytes, "*?[\\");
  if (!*wild && locate(call->php, call->arguments[0]).presence == PW_PHP_OUTSIDE) return NULL;
  return add_matches(call->php, &paths, pw_php_empty_string, pattern.bytes, flags) ? paths : NULL;
}

#define FROM_FILE .source = PW_SOURCE_FILE

const pw_php_builtin pw_php_file_builtins[] = {
    {"file_exists", exists, PW_TYPE_BOOL, 1, .split = 1, .variant = FILES | FOLDERS | MERELY_EXISTS,
     PW_PHP_SEMANTICS(.if_tested = pw_php_test_harmless)},
    {"is_readable", exists, PW_TYPE_BOOL, 1, .split = 1, .variant = FILES | FOLDERS},
    {"is_file", exists, PW_TYPE_BOOL, 1, .split = 1, .variant = FILES,
     PW_PHP_SEMANTICS(.if_tested = pw_php_test_harmless)},
    {"is_dir", exists, PW_TYPE_BOOL, 1, .split = 1, .variant = FOLDERS,
     PW_PHP_SEMANTICS(.if_tested = pw_php_test_harmless)},
    {"is_writable is_writeable is_executable", needs_file, PW_TYPE_BOOL, 1, .split = 1},
    {"filesize filemtime fileatime filectime fileowner filegroup fileperms fileinode", needs_file,
     PW_TYPE_INT | PW_TYPE_FALSE, 1, .split = 1},
    {"stat parse_ini_file", needs_file, PW_TYPE_ARRAY | PW_TYPE_FALSE, 1, FROM_FILE},
    {"realpath", real_path, PW_TYPE_STRING | PW_TYPE_FALSE, 1, .split = 1, PW_PHP_CARRIES_NOTHING},
    {"fopen", open_file, PW_TYPE_OBJECT | PW_TYPE_FALSE, 2, FROM_FILE},
    {"fwrite fputs fputcsv", write_file, PW_TYPE_INT | PW_TYPE_FALSE, 2, FROM_FILE},
    {"fprintf", write_file, PW_TYPE_INT, 2, FROM_FILE, .variant = WRITES_FORMAT},
    {"vfprintf", write_file, PW_TYPE_INT, 3, FROM_FILE, .variant = WRITES_FORMAT_OF_ARRAY},
    {"file_put_contents", put_contents, PW_TYPE_INT | PW_TYPE_FALSE, 2, .split = 1, FROM_FILE},
    {"fread fgets fgetc stream_get_contents stream_get_line", read_handle,
     PW_TYPE_STRING | PW_TYPE_FALSE, 1, FROM_FILE},
    {"file_get_contents", file_get_contents, PW_TYPE_STRING | PW_TYPE_FALSE, 1, .split = 1,
     FROM_FILE, PW_PHP_CARRIES_NOTHING},
    {"readfile", readfile, PW_TYPE_INT | PW_TYPE_FALSE, 1, FROM_FILE},
    {"file", file_lines, PW_TYPE_ARRAY | PW_TYPE_FALSE, 1, .split = 1, FROM_FILE,
     PW_PHP_CARRIES_NOTHING},
    {"scandir", scan_folder, PW_TYPE_ARRAY | PW_TYPE_FALSE, 1, .split = 1, FROM_FILE,
     PW_PHP_CARRIES_NOTHING},
    {"opendir", open_folder, PW_TYPE_OBJECT | PW_TYPE_FALSE, 1, .split = 1, FROM_FILE,
     .semantics = &folder_handle},
    {"readdir", read_folder, PW_TYPE_STRING | PW_TYPE_FALSE, 1, .split = 1, FROM_FILE},
    {"glob", glob_paths, PW_TYPE_ARRAY | PW_TYPE_FALSE, 1, .split = 1, FROM_FILE,
     PW_PHP_CARRIES_NOTHING},
    {0}};
