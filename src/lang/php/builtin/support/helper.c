#include "lang/php/builtin/support/helper.h"

#include "base/tunables.h"
#include "base/utf8.h"
#include "lang/php/builtin/support/arguments.h"
#include "lang/php/builtin/support/cache.h"
#include "lang/php/builtin/support/embedded.h"
#include "lang/php/builtin/support/items.h"
#include "lang/php/builtin/support/names.h"
#include "lang/php/builtin/support/pieces.h"
#include "lang/php/builtin/support/results.h"
#include "lang/php/domain/heap.h"
#include "lang/php/machine/note.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* Requests and replies are in the format of serialize(). */
enum { DEEPEST = 256 }; /* arrays in arrays, which bounds the recursion */

static bool encode(pw_php *php, pw_text *out, pw_php_value value, int depth) {
  if (depth > DEEPEST || out->size > PW_PHP_LONGEST_STRING) return false;
  switch (value->kind) {
  case PW_PAGE_NULL: pw_text_add(out, "N;"); return true;
  case PW_PAGE_BOOLEAN: pw_text_add(out, value->integer ? "b:1;" : "b:0;"); return true;
  case PW_PAGE_INTEGER: pw_text_format(out, "i:%" PRId64 ";", value->integer); return true;
  case PW_PAGE_FLOAT:
    pw_text_format(out, "d:%.17G;", isnan(value->real) ? NAN : value->real);
    return true;
  case PW_PAGE_ARRAY: {
    size_t count;
    const pw_php_item *entries = pw_php_items(php, value, &count);
    pw_text_format(out, "a:%zu:{", count);
    for (size_t i = 0; i < count; i++)
      if (!encode(php, out, entries[i].key, depth) ||
          !encode(php, out, entries[i].value, depth + 1))
        return false;
    pw_text_add(out, "}");
    return true;
  }
  default: {
    pw_php_text text = pw_php_bytes(php, value);
    if (!text.bytes) return false;
    pw_text_format(out, "s:%" PRIu32 ":\"", text.size);
    pw_text_append(out, text.bytes, text.size);
    pw_text_add(out, "\";");
    return true;
  }
  }
}

/* Reads the number in "x:12:" or "x:12;". */
static int64_t read_count(const char **at) {
  char *end;
  int64_t count = strtoll(*at + 2, &end, 10);
  *at = end + 1;
  return count;
}

/* The text is the helper's own serialize(). NULL for objects and references. */
static pw_php_value decode(pw_php *php, const char **at, int depth) {
  switch (depth > DEEPEST ? 0 : **at) {
  case 'N': *at += 2; return pw_php_null;
  case 'b': return pw_php_bool(read_count(at));
  case 'i': return pw_php_int(php, read_count(at));
  case 'd': {
    char *end;
    double real = strtod(*at + 2, &end);
    *at = end + 1;
    return pw_php_float(php, real);
  }
  case 's': {
    size_t size = read_count(at);
    pw_php_value string = pw_php_string(php, *at + 1, size);
    *at += size + 3;
    return string;
  }
  case 'a': {
    pw_php_value array = pw_php_empty_array;
    int64_t count = read_count(at);
    for (++*at; count > 0; count--) {
      pw_php_value key = decode(php, at, depth), value = key ? decode(php, at, depth + 1) : NULL;
      if (!value) return NULL;
      array = pw_php_array_set(php, array, key, value);
    }
    ++*at;
    return array;
  }
  default: return NULL;
  }
}

/* An empty answer if PHP has none. */
static char *ask(pw_php_library_cache *library, const pw_text *request, const pw_budget *whole) {
  const char *const arguments[] = {"php", "-n",
                                   "-d",  "display_startup_errors=0",
                                   "-d",  "extension=tokenizer",
                                   "-d",  "extension=iconv",
                                   "-d",  "extension=mbstring",
                                   "-r",  pw_php_helper_source,
                                   NULL};
  pw_error error;
  pw_text reply = {0};
  pw_budget budget = pw_budget_part(whole, PW_TUNED(builtin_helper_seconds));
  if (!library->helper && library->helper_failures < PW_TUNED(builtin_helper_failures))
    library->helper = pw_coprocess_start(&(pw_command){.arguments = arguments}, &error);
  if (!library->helper || !pw_coprocess_ask(library->helper, request, &budget, &reply, &error)) {
    pw_coprocess_free(library->helper);
    library->helper = NULL;
    if (pw_budget_left(whole) > 0)
      library->helper_failures =
          PW_MIN(library->helper_failures + 1, PW_TUNED(builtin_helper_failures));
    pw_text_clear(&reply);
  }
  char *answer = pw_arena_copy(&library->arena, pw_text_string(&reply), reply.size);
  pw_text_free(&reply);
  return answer;
}

/* Raises the warnings and the error that come before the result in an answer. */
static void raise_listed(pw_php *php, const char **at) {
  while (**at == '!') {
    ++*at;
    int64_t fault = read_count(at);
    pw_php_raise(php, (unsigned)fault | (fault >= PW_PHP_ERROR ? PW_PHP_LENIENT : 0), pw_php_always,
                 "%v", decode(php, at, 0));
  }
}

pw_php_value pw_php_evaluate(pw_php_call *call) {
  pw_php *php = call->php;
  for (uint32_t i = 0; i < call->count && !call->builtin->by_reference; i++)
    call->arguments[i] = pw_php_dereference(php, call->arguments[i]);
  if (!pw_php_all_constant(call)) return pw_php_each_variant(call, 0);
  if (call->count && call->arguments[0]->flags & PW_PAGE_MARKUP)
    pw_php_doubt(php, "markup that PHP itself computed with");
  pw_php_library_cache *library = pw_php_cache_of(php);
  pw_text *request = &library->scratch;
  pw_text_clear(request);
  pw_text_format(request, "%s a:%" PRIu32 ":{", call->builtin->name, call->count);
  for (uint32_t i = 0; i < call->count; i++) {
    pw_text_format(request, "i:%" PRIu32 ";", i);
    if (!encode(php, request, call->arguments[i], 0)) return NULL;
  }
  pw_text_add(request, "}");
  pw_php_spend(php, PW_TUNED(builtin_helper_steps) + request->size / 32);
  void **known = pw_php_index_at(&library->answers, request->bytes, request->size);
  if (!*known && pw_php_has_time(php)) *known = ask(library, request, pw_php_budget_of(php));
  if (!*known || !pw_php_has_time(php)) return NULL;
  const char *answer = *known;
  raise_listed(php, &answer);
  return decode(php, &answer, 0);
}

void pw_php_check_call(pw_php_call *call) {
  if (pw_php_all_constant(call)) pw_php_evaluate(call);
}

pw_php_value pw_php_serialize(pw_php_call *call) {
  pw_php_value value = call->arguments[0];
  pw_text *out = &pw_php_cache_of(call->php)->scratch;
  pw_text_clear(out);
  /* Only PHP knows how it writes a float. */
  if (!pw_php_is_constant(value) || !encode(call->php, out, value, 0) ||
      memmem(out->bytes, out->size, "d:", 2))
    return pw_php_evaluate_copy(call);
  pw_php_lose(call->php, value, "serialize");
  return pw_php_string(call->php, out->bytes, out->size);
}

static pw_php_value attribute_result(pw_php *php, pw_php_value source, pw_php_value result) {
  if (pw_php_is(result, PW_TYPE_STRING))
    return pw_php_attribute(php, source, pw_php_bytes(php, result));
  if (result->kind != PW_PAGE_ARRAY) return result;
  pw_php_value attributed = result;
  for (pw_php_entry entry = {0}; pw_php_array_next(php, result, &entry);)
    attributed =
        pw_php_array_set(php, attributed, entry.key, attribute_result(php, source, entry.value));
  return attributed;
}

pw_php_value pw_php_evaluate_copy(pw_php_call *call) {
  pw_php_value source = pw_php_argument(call, 0), result = pw_php_evaluate(call);
  if (!result) return pw_php_opaque(call, source);
  if (!pw_php_is_constant(source) || !pw_php_is_constant(result)) return result;
  if (pw_php_is(source, PW_TYPE_STRING)) return attribute_result(call->php, source, result);
  pw_php_lose(call->php, source, call->builtin->name);
  return result;
}

static bool is_utf8(pw_php_text text) {
  uint32_t code;
  for (size_t at = 0, size; at < text.size; at += size)
    if (!(size = pw_utf8_decode(text.bytes + at, text.size - at, &code))) return false;
  return text.bytes;
}

pw_php_value pw_php_recoded(pw_php_call *call, pw_php_value source) {
  pw_php *php = call->php;
  bool keeps_encoding = pw_php_listed("iconv mb_convert_encoding", call->builtin->name);
  for (uint32_t i = 0; i < call->count && keeps_encoding; i++) {
    const char *name = pw_php_text_at(call, i).bytes;
    keeps_encoding = call->arguments[i] == source || (name && !strncasecmp(name, "UTF-8", 5));
  }
  if (keeps_encoding && is_utf8(pw_php_bytes(php, source))) return pw_php_to_string(php, source);
  pw_php_value result = pw_php_evaluate(call);
  return result && pw_php_is(source, PW_TYPE_STRING) && pw_php_is_constant(result)
             ? attribute_result(php, source, result)
             : result;
}

pw_php_value pw_php_evaluate_inserting(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value source = pw_php_argument(call, 0), result = pw_php_evaluate(call), all = source;
  for (uint32_t i = 2; i < call->count; i++) all = pw_php_both(php, all, call->arguments[i]);
  if (!result) return pw_php_opaque(call, all);
  if (!pw_php_all_constant(call) || !pw_php_is(result, PW_TYPE_STRING)) return result;
  pw_php_text text = pw_php_bytes(php, result);
  pw_php_value attributed = pw_php_empty_string;
  source = pw_php_to_string(php, source);
  size_t start = 0;
  for (size_t at = 0; at < text.size; at++) {
    for (uint32_t i = 2; i < call->count; i++) {
      pw_php_text added = pw_php_text_at(call, i);
      if (!(call->arguments[i]->flags & PW_PAGE_MARKUP) || added.size > text.size - at ||
          memcmp(text.bytes + at, added.bytes, added.size) != 0)
        continue;
      attributed = pw_php_concat(
          php, attributed,
          pw_php_attribute(php, source, (pw_php_text){text.bytes + start, at - start}));
      attributed = pw_php_concat(php, attributed, call->arguments[i]);
      start = at + added.size;
      at = start - 1;
      break;
    }
  }
  return pw_php_concat(
      php, attributed,
      pw_php_attribute(php, source, (pw_php_text){text.bytes + start, text.size - start}));
}
