#include "lang/php/builtin/system/written.h"

#include "lang/php/builtin/support/arguments.h"
#include "lang/php/builtin/support/results.h"
#include "lang/php/builtin/support/row.h"
#include "lang/php/builtin/system/families.h"
#include "lang/php/eval/call/construct.h"
#include "lang/php/eval/class/lookup.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/note.h"
#include "lang/php/state/join.h"
#include "lang/php/state/overlay.h"
#include "lang/php/value/deployment.h"

#include <string.h>

enum { APPEND = 8 };

typedef struct question {
  pw_php_call *call;
  pw_php_value (*on_disk)(pw_php_call *call);
  pw_php_value (*written)(pw_php_call *call, pw_php_value content);
} question;

static pw_php_value answer(pw_php *php, pw_php_value content, void *context) {
  const question *asked = context;
  pw_php_call *call = asked->call;
  pw_php_value result =
      content == pw_php_absent ? asked->on_disk(call) : asked->written(call, content);
  if (result) return result;
  return call->builtin->source ? pw_php_fresh_result_of(php, call->builtin, call->builtin->types)
                               : pw_php_opaque(call, NULL);
}

static pw_php_value path_at(pw_php_call *call, uint32_t index) {
  if (call->arguments[index]->kind == PW_PAGE_OBJECT)
    call->arguments[index] = pw_php_string_at(call, index);
  return call->arguments[index];
}

pw_php_value pw_php_through_overlay(pw_php_call *call, pw_php_value (*on_disk)(pw_php_call *call),
                                    pw_php_value (*written)(pw_php_call *call,
                                                            pw_php_value content)) {
  pw_php_value content = pw_php_written(call->php, path_at(call, 0));
  if (content == pw_php_absent) return on_disk(call);
  return pw_php_split(call->php, content, answer, &(question){call, on_disk, written});
}

/* Other requests add to such a file too, so its earlier content is not known. */
static pw_php_value content_to_append_to(pw_php *php, pw_php_value path) {
  pw_php_value old = pw_php_written(php, path);
  return old->types == PW_TYPE_STRING
             ? old
             : pw_php_unknown(php, PW_SOURCE_FILE, "file_get_contents", PW_TYPE_STRING);
}

/* A library tests each step of writing a cache, and a run that followed every failure would not get
 * to the page. */
static bool surely_works(pw_php *php) {
  if (!pw_php_has_plain_deployment(php)) return false;
  pw_php_add_note(php, PW_PAGE_LOSS_ASSUMED, "a library's writing of files succeeds");
  return true;
}

static pw_php_value outcome(pw_php_call *call) {
  return surely_works(call->php) ? pw_php_true : NULL;
}

static bool is_url(pw_php_text path) { return path.bytes && strstr(path.bytes, "://"); }

bool pw_php_is_memory(pw_php_text path) {
  return path.bytes &&
         (!strcmp(path.bytes, "php://memory") || !strncmp(path.bytes, "php://temp", 10));
}

static pw_php_value new_stream(pw_php *php, pw_php_value path, pw_php_value mode,
                               pw_php_value content) {
  php->world->files.has_streams = true;
  pw_php_value values[] = {path, mode, content,
                           pw_php_bool(pw_php_is_memory(pw_php_bytes(php, path)))};
  return pw_php_construct(php, pw_php_class_of(php, pw_php_c_string(php, "__Stream")),
                          &(pw_php_arguments){.values = values, .count = PW_COUNT(values)});
}

/* Opening a file can always fail. */
pw_php_value pw_php_open_stream(pw_php_call *call, pw_php_value content) {
  pw_php *php = call->php;
  pw_php_value stream = new_stream(php, call->arguments[0], call->arguments[1], content);
  return pw_php_choice(php, pw_php_chance(php), pw_php_false, stream);
}

pw_php_value pw_php_open_for_writing(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value path = path_at(call, 0);
  pw_php_text name = pw_php_text_at(call, 0), mode = pw_php_text_at(call, 1);
  if (pw_php_is_memory(name)) return new_stream(php, path, call->arguments[1], pw_php_empty_string);
  if (is_url(name)) return NULL;
  bool starts_empty = mode.bytes && (*mode.bytes == 'w' || *mode.bytes == 'x');
  if (starts_empty || pw_php_written(php, path) != pw_php_absent)
    pw_php_write_over(php, path,
                      starts_empty ? pw_php_empty_string
                                   : pw_php_unknown(php, PW_SOURCE_FILE, "fopen", PW_TYPE_STRING));
  return starts_empty ? pw_php_open_stream(call, pw_php_empty_string) : NULL;
}

static pw_php_value temporary_file(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value values[] = {pw_php_unknown(php, PW_SOURCE_ENVIRONMENT, "tmpfile", PW_TYPE_STRING),
                           pw_php_c_string(php, "r+b")};
  return pw_php_open_stream(&(pw_php_call){php, call->builtin, values, 2}, pw_php_empty_string);
}

/* Whether it worked is unknown, but later reads take it to have. */
static pw_php_value put_contents(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value path = path_at(call, 0), text = call->arguments[1];
  pw_php_text name = pw_php_text_at(call, 0);
  text = text->types == PW_TYPE_ARRAY ? pw_php_delegate(php, "implode", &text, 1)
         : text->kind == PW_PAGE_OBJECT
             ? pw_php_unknown(php, PW_SOURCE_FILE, "a stream", PW_TYPE_STRING)
             : pw_php_to_string(php, text);
  if (name.bytes && !strcmp(name.bytes, "php://output")) {
    pw_php_echo(php, text);
    return pw_php_opaque(call, NULL);
  }
  int64_t flags = 0;
  if (!pw_php_integer_at(call, 2, &flags) || flags & APPEND)
    text = pw_php_concat(php, content_to_append_to(php, path), text);
  if (is_url(name)) return NULL;
  pw_php_write_over(php, path, text);
  return !(flags & APPEND) && surely_works(php) ? pw_php_delegate(php, "strlen", &text, 1) : NULL;
}

static pw_php_value store(pw_php_call *call) {
  pw_php_write_over(call->php, call->arguments[0], call->arguments[1]);
  return pw_php_null;
}

static pw_php_value remove_path(pw_php_call *call) {
  pw_php_write_over(call->php, path_at(call, 0), pw_php_false);
  return NULL;
}

static pw_php_value make_folder(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_write_over(php, path_at(call, 0), pw_php_true);
  pw_php_text path = pw_php_text_at(call, 0);
  bool is_recursive = false;
  pw_php_flag_at(call, 2, &is_recursive);
  for (size_t size = path.size; is_recursive && size-- > 1;) {
    if (path.bytes[size] != '/') continue;
    pw_php_value parent = pw_php_string(php, path.bytes, size);
    if (pw_php_presence_at(php, pw_php_absolute_path(php, pw_php_bytes(php, parent).bytes)) !=
        PW_PHP_MISSING)
      break;
    pw_php_write_over(php, parent, pw_php_true);
  }
  return outcome(call);
}

/* Also rename, whose variant is set. */
static pw_php_value copy_file(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value from = path_at(call, 0),
               content = pw_php_only(php, pw_php_written(php, from), PW_TYPE_STRING | PW_TYPE_TRUE);
  if (!content)
    content = pw_php_only(php, pw_php_delegate(php, "file_get_contents", &from, 1), PW_TYPE_STRING);
  if (!content) return NULL;
  if (call->builtin->variant) pw_php_write_over(php, from, pw_php_false);
  pw_php_write_over(php, path_at(call, 1), content);
  return outcome(call);
}

/* The name is only as unique as this run needs it to be. */
static pw_php_value temporary_name(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_text folder = pw_php_text_at(call, 0), prefix = pw_php_text_at(call, 1);
  if (!folder.size || !prefix.bytes || !surely_works(php)) return NULL;
  pw_text name = {0};
  pw_text_format(&name, "%s/%s%06x", folder.bytes, prefix.bytes, php->world->clock.next_id++);
  pw_php_value path = pw_php_string(php, name.bytes, name.size);
  pw_text_free(&name);
  pw_php_forbid_memos(php);
  pw_php_write_over(php, path, pw_php_empty_string);
  return path;
}

static pw_php_value is_constant(pw_php_call *call) {
  return pw_php_bool(pw_php_is_constant(call->arguments[0]));
}

const pw_php_builtin pw_php_written_builtins[] = {
    {"file_put_contents", put_contents, PW_TYPE_INT | PW_TYPE_FALSE, 2, .split = 1,
     .source = PW_SOURCE_FILE},
    {"tmpfile", temporary_file, PW_TYPE_OBJECT | PW_TYPE_FALSE, .source = PW_SOURCE_FILE},
    {"unlink rmdir", remove_path, PW_TYPE_BOOL, 1, .split = 1, .source = PW_SOURCE_ENVIRONMENT},
    {"mkdir", make_folder, PW_TYPE_BOOL, 1, .split = 1,
     .parameters = "directory,permissions,recursive,context", .source = PW_SOURCE_ENVIRONMENT},
    {"copy", copy_file, PW_TYPE_BOOL, 2, .split = 3, .source = PW_SOURCE_ENVIRONMENT},
    {"rename", copy_file, PW_TYPE_BOOL, 2, .split = 3, .source = PW_SOURCE_ENVIRONMENT,
     .variant = true},
    {"chmod", outcome, PW_TYPE_BOOL, 2, .source = PW_SOURCE_ENVIRONMENT},
    {"tempnam", temporary_name, PW_TYPE_STRING | PW_TYPE_FALSE, 2, .split = 3,
     .source = PW_SOURCE_ENVIRONMENT},
    /* For the prelude's streams. */
    {"__store", store, PW_TYPE_NULL, 2, .split = 1},
    {"__is_constant", is_constant, PW_TYPE_BOOL, .required = 1},
    {0}};
