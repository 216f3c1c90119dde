/* Reading the application's own files, and those that it has written. Whatever else lies outside it
 * is unknown, and is not touched. */
#include "base/tunables.h"
#include "lang/php/builtin/support/arguments.h"
#include "lang/php/builtin/support/cache.h"
#include "lang/php/builtin/support/items.h"
#include "lang/php/builtin/support/results.h"
#include "lang/php/builtin/system/families.h"
#include "lang/php/builtin/system/written.h"
#include "lang/php/builtin/taint/validators.h"
#include "lang/php/eval/expression/include.h"
#include "lang/php/machine/note.h"
#include "lang/php/project/listing.h"
#include "lang/php/state/installed.h"
#include "lang/php/state/join.h"
#include "lang/php/state/overlay.h"

#include <string.h>
#include <sys/stat.h>

enum { FILES = 1 << PW_PHP_IS_FILE, FOLDERS = 1 << PW_PHP_IS_FOLDER, MERELY_EXISTS = 1 << 8 };
enum { OTHER_STATUS, TIME, SIZE };
enum { WRITES_TEXT, WRITES_FORMAT, WRITES_FORMAT_OF_ARRAY };
enum { IGNORE_NEW_LINES = 2, SKIP_EMPTY_LINES = 4 };

typedef struct location {
  const char *path; /* absolute */
  pw_php_presence presence;
} location;

static location locate_path(pw_php *php, const char *path) {
  if (strstr(path, "://")) return (location){NULL, PW_PHP_OUTSIDE};
  if (!*path) return (location){NULL, PW_PHP_MISSING};
  path = pw_php_absolute_path(php, path);
  return (location){path, pw_php_presence_at(php, path)};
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

static pw_php_value written_exists(pw_php_call *call, pw_php_value content) {
  int kind = content == pw_php_false ? 0 : content == pw_php_true ? FOLDERS : FILES;
  return pw_php_bool(call->builtin->variant & kind);
}

/* A library often lets the environment name a file in place of its own. To follow that too would
 * mix an unknown configuration into all that comes after. */
static pw_php_value disk_exists(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value path = call->arguments[0];
  if (!(path->flags & PW_PHP_SYMBOLIC) || call->builtin->variant == FOLDERS ||
      !pw_php_is_in_library(php))
    return exists(call);
  path = pw_php_to_string(php, path);
  if (pw_php_known_edge(php, path, true).size && pw_php_matching_files(php, path)->count)
    return exists(call);
  pw_php_add_note(php, PW_PAGE_LOSS_ASSUMED,
                  "a file that a library seeks by an unknown name is missing");
  return pw_php_false;
}

static pw_php_value resolve_include(pw_php_call *call) {
  pw_php *php = call->php;
  const char *name = pw_php_text_at(call, 0).bytes, *locations[16];
  size_t count = name && *name ? pw_php_search_path(php, name, locations, PW_COUNT(locations)) : 0;
  bool is_known = count;
  for (size_t i = 0; i < count; i++) {
    const char *real = pw_php_program_real_path(pw_php_program_of(php), locations[i]);
    if (real) return pw_php_c_string(php, real);
    is_known &= pw_php_presence_at(php, locations[i]) == PW_PHP_MISSING;
  }
  return is_known && pw_php_program_ini(pw_php_program_of(php), "include_path") ? pw_php_false
                                                                                : NULL;
}

static pw_php_value exists_now(pw_php_call *call) {
  return pw_php_through_overlay(call, disk_exists, written_exists);
}

static pw_php_value written_status(pw_php_call *call, pw_php_value content) {
  if (content == pw_php_false) return content;
  if (call->builtin->variant == TIME) return pw_php_time_of_writing(call->php);
  return call->builtin->variant == SIZE && content != pw_php_true
             ? pw_php_delegate(call->php, "strlen", &content, 1)
             : NULL;
}

/* A cache compares the time of a template with that of what it wrote. */
static pw_php_value disk_status(pw_php_call *call) {
  pw_php *php = call->php;
  if (call->builtin->variant != TIME || locate(php, call->arguments[0]).presence != PW_PHP_IS_FILE)
    return needs_file(call);
  pw_php_value time = pw_php_result_of(php, call->builtin, call->arguments, 1, PW_TYPE_INT, NULL);
  pw_php_assume(php, pw_php_compare(php, PW_PHP_LESS, time, pw_php_time_of_writing(php)), true);
  pw_php_assume(php, pw_php_compare(php, PW_PHP_GREATER, time, pw_php_time_of_writing(php)), false);
  return time;
}

static pw_php_value status_now(pw_php_call *call) {
  return pw_php_through_overlay(call, disk_status, written_status);
}

static pw_php_value disk_link(pw_php_call *call) {
  location found = locate(call->php, call->arguments[0]);
  struct stat status;
  if (found.presence == PW_PHP_OUTSIDE) return NULL;
  return found.path && !lstat(found.path, &status) && S_ISLNK(status.st_mode) ? NULL : pw_php_false;
}

static pw_php_value written_link(pw_php_call *call, pw_php_value content) {
  (void)call, (void)content;
  return pw_php_false;
}

/* Only that something is no link is known. */
static pw_php_value link_now(pw_php_call *call) {
  return pw_php_through_overlay(call, disk_link, written_link);
}

static pw_php_value open_written(pw_php_call *call, pw_php_value content) {
  return content->types & PW_TYPE_STRING ? pw_php_open_stream(call, content) : pw_php_false;
}

/* Any other file may hold data that changes, so what is read through its handle is unknown. */
static pw_php_value open_on_disk(pw_php_call *call) {
  location found = locate(call->php, call->arguments[0]);
  bool is_template = found.presence == PW_PHP_IS_FILE && !pw_php_has_php_extension(found.path);
  pw_php_value text = is_template ? pw_php_text_of(call->php, found.path) : NULL;
  if (text && text->flags & PW_PAGE_MARKUP) return pw_php_open_stream(call, text);
  return call->count < 3 || found.presence == PW_PHP_IS_FILE ? needs_file(call) : NULL;
}

/* For a function that is told to use the include path: puts the file that it finds there in place
 * of the name. False if it is surely nowhere. */
static bool search_include_path(pw_php_call *call, uint32_t flag) {
  bool searches = false;
  if (!pw_php_flag_at(call, flag, &searches) || !searches) return true;
  pw_php_value found = resolve_include(call);
  if (found && found != pw_php_false) call->arguments[0] = found;
  return found != pw_php_false;
}

static pw_php_value warning_if_missing(const pw_php_call *call, pw_php_value result) {
  if (result == pw_php_false && pw_php_has_one_path(call->php) && pw_php_text_at(call, 0).size)
    pw_php_raise(call->php, PW_PHP_WARNING, pw_php_always,
                 "%s(%v): Failed to open stream: No such file or directory", call->builtin->name,
                 call->arguments[0]);
  return result;
}

static pw_php_value open_file(pw_php_call *call) {
  pw_php_text mode = pw_php_text_at(call, 1), path = pw_php_text_at(call, 0);
  if (path.bytes && !strcmp(path.bytes, "php://output"))
    return pw_php_setting_named(call->php, path.bytes, PW_TYPE_OBJECT);
  if (path.bytes && !strcmp(path.bytes, "php://input"))
    return pw_php_unknown(call->php, PW_SOURCE_REQUEST, "php://input", PW_TYPE_OBJECT);
  if (mode.bytes && *mode.bytes == 'r' && !pw_php_is_memory(path))
    return search_include_path(call, 2)
               ? warning_if_missing(call, pw_php_through_overlay(call, open_on_disk, open_written))
               : pw_php_false;
  return pw_php_open_for_writing(call);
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
  const char *real =
      found.path ? pw_php_program_real_path(pw_php_program_of(call->php), found.path) : NULL;
  return real ? pw_php_c_string(call->php, real) : pw_php_false;
}

static pw_php_value written_path(pw_php_call *call, pw_php_value content) {
  return content == pw_php_false ? content : call->arguments[0];
}

static pw_php_value real_path_now(pw_php_call *call) {
  return pw_php_through_overlay(call, real_path, written_path);
}

/* A path that is partly unknown may name any of the templates that fit it, or some other file. */
static pw_php_value matching_contents(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value path = pw_php_string_at(call, 0),
               any = pw_php_unknown(php, PW_SOURCE_FILE, call->builtin->name,
                                    PW_TYPE_STRING | PW_TYPE_FALSE);
  pw_php_text end = pw_php_known_edge(php, path, true);
  if (!end.size || !memchr(end.bytes, path->flags & PW_PAGE_TAINTED ? '.' : '/', end.size))
    return any;
  const pw_php_file_matches *found = pw_php_matching_texts(php, path);
  for (size_t i = 0; found->count <= PW_TUNED(php_merged_files) && i < found->count; i++) {
    pw_php_value text = pw_php_text_of(php, found->paths[i]),
                 name = pw_php_c_string(php, found->paths[i]);
    if (!text || !(text->flags & PW_PAGE_MARKUP)) continue;
    any = pw_php_choice(
        php,
        pw_php_truth(php, pw_php_derive(php, "is the file", (pw_php_value[]){path, name}, 2,
                                        PW_TYPE_BOOL, NULL)),
        text, any);
  }
  return any;
}

static pw_php_value disk_contents(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_text name = pw_php_text_at(call, 0);
  if (name.bytes && !strcmp(name.bytes, "php://input"))
    return pw_php_unknown(php, PW_SOURCE_REQUEST, "php://input", PW_TYPE_STRING);
  if (!name.bytes && !pw_php_is_in_library(php)) return matching_contents(call);
  pw_php_value wrapped = pw_php_read_wrapped(php, call->arguments[0]);
  if (!(wrapped->types & PW_TYPE_NULL)) return wrapped;
  location found = locate(php, call->arguments[0]);
  if (found.presence == PW_PHP_MISSING) return pw_php_false;
  pw_php_value text = found.presence == PW_PHP_IS_FILE ? pw_php_text_of(php, found.path) : NULL;
  if (text) return text;
  pw_text *content = &pw_php_cache_of(php)->scratch;
  pw_text_clear(content);
  if (found.presence != PW_PHP_IS_FILE ||
      !pw_php_program_read(pw_php_program_of(php), found.path, PW_PHP_LONGEST_STRING, content))
    return pw_php_unknown(php, PW_SOURCE_FILE, call->builtin->name, PW_TYPE_STRING | PW_TYPE_FALSE);
  pw_php_spend(php, PW_TUNED(builtin_file_steps) + content->size / 64);
  return pw_php_string(php, pw_text_string(content), content->size);
}

static pw_php_value written_contents(pw_php_call *call, pw_php_value content) {
  (void)call;
  return content == pw_php_true ? pw_php_false : content;
}

static pw_php_value contents(pw_php_call *call) {
  return warning_if_missing(call, pw_php_through_overlay(call, disk_contents, written_contents));
}

static pw_php_value file_get_contents(pw_php_call *call) {
  if (!search_include_path(call, 1)) return pw_php_false;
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
  if (!text.bytes || !pw_php_integer_at(call, 1, &flags))
    return whole->flags & (PW_PAGE_MARKUP | PW_PAGE_TAINTED)
               ? pw_php_any_of(php, whole, PW_TYPE_ARRAY)
               : NULL;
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

#define FROM_FILE .source = PW_SOURCE_FILE

const pw_php_builtin pw_php_file_builtins[] = {
    {"file_exists", exists_now, PW_TYPE_BOOL, 1, .split = 1,
     .variant = FILES | FOLDERS | MERELY_EXISTS,
     PW_PHP_SEMANTICS(.if_tested = pw_php_test_harmless)},
    {"is_readable", exists_now, PW_TYPE_BOOL, 1, .split = 1, .variant = FILES | FOLDERS},
    {"is_file", exists_now, PW_TYPE_BOOL, 1, .split = 1, .variant = FILES,
     PW_PHP_SEMANTICS(.if_tested = pw_php_test_harmless)},
    {"is_dir", exists_now, PW_TYPE_BOOL, 1, .split = 1, .variant = FOLDERS,
     PW_PHP_SEMANTICS(.if_tested = pw_php_test_harmless)},
    {"is_writable is_writeable is_executable", status_now, PW_TYPE_BOOL, 1, .split = 1},
    {"is_link", link_now, PW_TYPE_BOOL, 1, .split = 1, .source = PW_SOURCE_ENVIRONMENT},
    {"readlink", link_now, PW_TYPE_STRING | PW_TYPE_FALSE, 1, .split = 1,
     .source = PW_SOURCE_ENVIRONMENT},
    {"filesize", status_now, PW_TYPE_INT | PW_TYPE_FALSE, 1, .split = 1, .variant = SIZE},
    {"filemtime", status_now, PW_TYPE_INT | PW_TYPE_FALSE, 1, .split = 1, .variant = TIME},
    {"fileatime filectime fileowner filegroup fileperms fileinode", status_now,
     PW_TYPE_INT | PW_TYPE_FALSE, 1, .split = 1},
    {"stat parse_ini_file", status_now, PW_TYPE_ARRAY | PW_TYPE_FALSE, 1, FROM_FILE},
    {"stream_resolve_include_path", resolve_include, PW_TYPE_STRING | PW_TYPE_FALSE, 1, .split = 1,
     .source = PW_SOURCE_ENVIRONMENT},
    {"realpath", real_path_now, PW_TYPE_STRING | PW_TYPE_FALSE, 1, .split = 1,
     PW_PHP_CARRIES_NOTHING},
    {"fopen", open_file, PW_TYPE_OBJECT | PW_TYPE_FALSE, 2, .split = 3, FROM_FILE},
    {"fwrite fputs fputcsv", write_file, PW_TYPE_INT | PW_TYPE_FALSE, 2, FROM_FILE},
    {"fprintf", write_file, PW_TYPE_INT, 2, FROM_FILE, .variant = WRITES_FORMAT},
    {"vfprintf", write_file, PW_TYPE_INT, 3, FROM_FILE, .variant = WRITES_FORMAT_OF_ARRAY},
    {"fread fgets fgetc stream_get_contents stream_get_line", read_handle,
     PW_TYPE_STRING | PW_TYPE_FALSE, 1, FROM_FILE},
    {"file_get_contents", file_get_contents, PW_TYPE_STRING | PW_TYPE_FALSE, 1, .split = 1,
     FROM_FILE, PW_PHP_CARRIES_NOTHING},
    {"readfile", readfile, PW_TYPE_INT | PW_TYPE_FALSE, 1, FROM_FILE},
    {"file", file_lines, PW_TYPE_ARRAY | PW_TYPE_FALSE, 1, .split = 1, FROM_FILE,
     PW_PHP_CARRIES_NOTHING},
    {0}};
