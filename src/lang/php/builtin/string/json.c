/* JSON. An array of known shape is written member by member, so its known parts stay known. */
#include "base/utf8.h"
#include "lang/php/builtin/string/families.h"
#include "lang/php/builtin/support/arguments.h"
#include "lang/php/builtin/support/convert.h"
#include "lang/php/builtin/support/flags.h"
#include "lang/php/builtin/support/helper.h"
#include "lang/php/builtin/support/pieces.h"
#include "lang/php/builtin/support/results.h"
#include "lang/php/builtin/taint/escapes.h"
#include "lang/php/domain/heap.h"
#include "lang/php/eval/call/construct.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/precision/precision.h"
#include "lang/php/state/declaration.h"
#include "lang/php/state/join.h"
#include "lang/php/state/names.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

enum {
  FORCE_OBJECT = 16,
  NUMERIC_CHECK = 32,

  PRETTY_PRINT = 128,
  UNESCAPED_UNICODE = 256,
  UNESCAPED_LINE_TERMINATORS = 2048,
  OBJECT_AS_ARRAY = 1,
  THROW_ON_ERROR = 1 << 22,
  DEEPEST = 32
};

static bool needs_code(uint32_t code, int64_t flags) {
  if (code >> 1 == 0x2028 >> 1 && !(flags & UNESCAPED_LINE_TERMINATORS)) return true;
  if (code >= 0x80) return !(flags & UNESCAPED_UNICODE);
  return code < ' ';
}

static bool escape(const pw_php_conversion *self, pw_php_text text, pw_text *out) {
  static const char plain[] = "\"\\\b\f\n\r\t/", letters[] = "\"\\bfnrt/";
  int64_t flags = self->flags;
  for (size_t at = 0, size; at < text.size; at += size) {
    uint32_t code;
    if (!(size = pw_utf8_decode(text.bytes + at, text.size - at, &code))) return false;
    const char *special = memchr(plain, text.bytes[at],
                                 sizeof plain - (flags & PW_PHP_JSON_UNESCAPED_SLASHES ? 2 : 1));
    if (((code == '<' || code == '>') && flags & PW_PHP_JSON_HEX_TAG) ||
        (code == '&' && flags & PW_PHP_JSON_HEX_AMP) ||
        (code == '\'' && flags & PW_PHP_JSON_HEX_APOS) ||
        (code == '"' && flags & PW_PHP_JSON_HEX_QUOT))
      pw_text_format(out, "\\u%04X", code);
    else if (special)
      pw_text_format(out, "\\%c", letters[special - plain]);
    else if (!needs_code(code, flags))
      pw_text_append(out, text.bytes + at, size);
    else if (code < 0x10000)
      pw_text_format(out, "\\u%04x", code);
    else
      pw_text_format(out, "\\u%04x\\u%04x", 0xd7c0 + (code >> 10), 0xdc00 | (code & 0x3ff));
  }
  return true;
}

typedef struct encoder {
  const pw_php_call *call;
  int64_t flags;
  int depth, objects; /* the arrays and the objects around the value */
  bool failed;
  const void *open[DEEPEST]; /* the objects that are being written */
  uint64_t start;            /* the effort */
} encoder;

static pw_php_value add(pw_php *php, pw_php_value string, const char *more) {
  return pw_php_concat(php, string, pw_php_c_string(php, more));
}

static pw_php_value new_line(const encoder *self, pw_php_value string) {
  if (!(self->flags & PRETTY_PRINT)) return string;
  string = add(self->call->php, string, "\n");
  for (int i = 0; i < self->depth; i++) string = add(self->call->php, string, "    ");
  return string;
}

static pw_php_value encode(pw_php *php, pw_php_value value, void *context);

static pw_php_value encode_members(encoder *self, pw_php_value array, bool is_list) {
  pw_php *php = self->call->php;
  pw_php_value result = pw_php_c_string(php, is_list ? "[" : "{");
  size_t count = 0;
  self->depth++;
  for (pw_php_entry entry = {0}; pw_php_array_next(php, array, &entry);) {
    result = new_line(self, count++ ? add(php, result, ",") : result);
    if (!is_list)
      result =
          add(php, pw_php_concat(php, result, encode(php, pw_php_to_string(php, entry.key), self)),
              self->flags & PRETTY_PRINT ? ": " : ":");
    result = pw_php_concat(php, result, pw_php_map_choice(php, entry.value, encode, self));
  }
  self->depth--;
  return add(php, count ? new_line(self, result) : result, is_list ? "]" : "}");
}

/* An object may stand for another value, which may be another object. */
static pw_php_value encode_contents(encoder *self, pw_php_call *alone) {
  pw_php *php = alone->php;
  pw_php_value object = alone->arguments[0];
  pw_php_value data = pw_php_invoke(php, pw_php_c_string(php, "__json_data"), &object, 1);
  if (data == object)
    data = pw_php_invoke(php, pw_php_c_string(php, "__public_properties"), &object, 1);
  else if (data->kind == PW_PAGE_OBJECT || !(data->flags & PW_PHP_SYMBOLIC))
    return pw_php_split(php, data, encode, self);
  if (data->kind == PW_PAGE_ARRAY && pw_php_array_is_exact(data) &&
      !(data->flags & PW_PHP_SYMBOLIC))
    return encode_members(self, data, false);
  return pw_php_result_of(php, alone->builtin, alone->arguments, 2, PW_TYPE_STRING, data);
}

/* Objects that share parts can take exponential time, and PHP refuses one that contains itself. */
static pw_php_value encode_object(encoder *self, pw_php_call *alone) {
  pw_php_value object = alone->arguments[0];
  self->failed |= self->objects == DEEPEST || pw_php_is_loop_idle(alone->php, self->start);
  for (int i = 0; i < self->objects; i++) self->failed |= self->open[i] == object->pointer;
  if (self->failed) return pw_php_empty_string;
  self->open[self->objects++] = object->pointer;
  pw_php_value result = encode_contents(self, alone);
  self->objects--;
  return result;
}

static pw_php_value encode_string(encoder *self, pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_conversion conversion = {escape, .flags = self->flags};
  pw_php_text text = pw_php_text_at(call, 0);
  uint32_t code;
  for (size_t at = 0, size; at < text.size && !self->failed; at += size)
    self->failed = !(size = pw_utf8_decode(text.bytes + at, text.size - at, &code));
  if (self->failed) return pw_php_empty_string;
  return add(php, pw_php_concat(php, pw_php_c_string(php, "\""), pw_php_convert(call, &conversion)),
             "\"");
}

static pw_php_value encode(pw_php *php, pw_php_value value, void *context) {
  encoder *self = context;
  pw_php_value arguments[] = {value, pw_php_int(php, self->flags)}, result;
  pw_php_call alone = {php, self->call->builtin, arguments, 2};
  switch (value->kind) {
  case PW_PAGE_NULL: return pw_php_c_string(php, "null");
  case PW_PAGE_BOOLEAN: return pw_php_c_string(php, value->integer ? "true" : "false");
  case PW_PAGE_INTEGER: return pw_php_to_string(php, value);
  case PW_PAGE_FLOAT:
    self->failed |= !isfinite(value->real);
    result = self->failed ? pw_php_empty_string : pw_php_evaluate(&alone);
    return result ? result : pw_php_opaque_part(&alone, value);
  case PW_PAGE_ARRAY:
    if (!pw_php_array_is_exact(value) || self->depth >= DEEPEST || !pw_php_tick(php)) break;
    return encode_members(self, value,
                          !(self->flags & FORCE_OBJECT) &&
                              pw_php_delegate(php, "array_is_list", &value, 1) == pw_php_true);
  case PW_PAGE_OBJECT: return encode_object(self, &alone);
  default:
    if (pw_php_is_constant(value)) return encode_string(self, &alone);
  }
  return pw_php_opaque_part(&alone, value);
}

/* The code and the message of the last error: absent for none, and true if they are not known. No
 * constant of a program can have this name. */
static pw_php_cell *error_cell(pw_php *php) {
  return pw_php_named(php, pw_php_symbol_of(php, "the last error of JSON"), PW_PHP_SPACE_CONSTANT);
}

/* A run that has forked keeps no errors, so that these functions change nothing. */
static pw_php_value noting_error(pw_php *php, pw_php_value error, pw_php_value result) {
  if (pw_php_has_one_path(php)) pw_php_set(php, error_cell(php), error);
  return result;
}

static pw_php_value last_error(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value error = pw_php_has_one_path(php) ? pw_php_get(php, error_cell(php)) : pw_php_true;
  if (error == pw_php_absent)
    return call->builtin->variant ? pw_php_c_string(php, "No error") : pw_php_int(php, 0);
  return error->kind == PW_PAGE_ARRAY
             ? pw_php_array_get(php, error, pw_php_int(php, call->builtin->variant))
             : NULL;
}

/* For a call that may fail: real PHP's result, with its error or its exception. */
static pw_php_value left_to_php(pw_php_call *call, int64_t flags) {
  static const pw_php_builtin row = {.name = "json_error_of"};
  pw_php *php = call->php;
  pw_php_value question[] = {pw_php_c_string(php, call->builtin->name),
                             pw_php_array_of(php, call->arguments, call->count)};
  pw_php_value error =
      pw_php_all_constant(call) ? pw_php_evaluate(&(pw_php_call){php, &row, question, 2}) : NULL;
  pw_php_value code = error ? pw_php_array_get(php, error, pw_php_int(php, 0)) : NULL;
  if (!code && flags & THROW_ON_ERROR && pw_php_all_constant(call))
    pw_php_throw_if(php, pw_php_chance(php), "JsonException", NULL);
  if (code && code->integer && flags & THROW_ON_ERROR) {
    pw_php_value arguments[] = {pw_php_array_get(php, error, pw_php_int(php, 1)), code};
    pw_php_throw(php, pw_php_construct(php, pw_php_builtin_class(php, "jsonexception")->handle,
                                       &(pw_php_arguments){.values = arguments, .count = 2}));
    return pw_php_null;
  }
  return noting_error(php, error ? error : pw_php_true, pw_php_evaluate_copy(call));
}

static pw_php_value json_encode(pw_php_call *call) {
  encoder self = {.call = call, .start = pw_php_effort(call->php)};
  if (!pw_php_integer_at(call, 1, &self.flags) || self.flags & NUMERIC_CHECK ||
      (call->count > 2 && pw_php_all_constant(call)))
    return left_to_php(call, self.flags);
  pw_php_value result = encode(call->php, call->arguments[0], &self);
  if (self.failed) return left_to_php(call, self.flags);
  return noting_error(call->php, pw_php_is_constant(result) ? pw_php_absent : pw_php_true, result);
}

static pw_php_value from_json(pw_php *php, json_t *json, pw_php_value source, bool wants_arrays) {
  pw_php_value array = pw_php_empty_array;
  const char *key;
  json_t *member;
  size_t index;
  switch (json_typeof(json)) {
  case JSON_OBJECT:
    json_object_foreach(json, key, member) {
      array = pw_php_array_set(php, array, pw_php_c_string(php, key),
                               from_json(php, member, source, wants_arrays));
    }
    return wants_arrays ? array : pw_php_to_object(php, array);
  case JSON_ARRAY:
    json_array_foreach(json, index, member) {
      array = pw_php_array_add(php, array, pw_php_always, NULL,
                               from_json(php, member, source, wants_arrays));
    }
    return array;
  case JSON_STRING:
    return pw_php_attribute(php, source,
                            (pw_php_text){json_string_value(json), json_string_length(json)});
  case JSON_INTEGER: return pw_php_int(php, json_integer_value(json));
  case JSON_REAL: return pw_php_float(php, json_real_value(json));
  case JSON_NULL: return pw_php_null;
  default: return pw_php_bool(json_is_true(json));
  }
}

static pw_php_value json_decode(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value source = pw_php_string_at(call, 0);
  pw_php_text text = pw_php_bytes(php, source);
  int64_t flags = 0;
  bool wants_arrays = false;
  bool is_known = pw_php_flag_at(call, 1, &wants_arrays) && pw_php_integer_at(call, 3, &flags);
  if (pw_php_argument(call, 1) == pw_php_null) wants_arrays = flags & OBJECT_AS_ARRAY;
  if (flags & THROW_ON_ERROR && !text.bytes) {
    pw_php_value is_valid = pw_php_derive(php, "json_validate", &source, 1, PW_TYPE_BOOL, NULL);
    pw_php_throw_if(php, pw_php_not(php, pw_php_truth(php, is_valid)), "JsonException", NULL);
  }
  if (!is_known || !text.bytes)
    return noting_error(php, pw_php_true,
                        pw_php_result_of(php, call->builtin, call->arguments, call->count,
                                         wants_arrays ? PW_TYPE_DATA : PW_TYPE_ANY, source));
  int64_t depth = 0;
  if (call->count > 2 && pw_php_integer_at(call, 2, &depth) && depth < DEEPEST &&
      (wants_arrays || !memchr(text.bytes, '{', text.size)))
    return left_to_php(call, flags);
  json_error_t error;
  json_t *json = json_loadb(text.bytes, text.size, JSON_DECODE_ANY | JSON_ALLOW_NUL, &error);
  pw_php_spend(php, text.size / 4);
  if (!json && !text.size && !(flags & THROW_ON_ERROR) && !pw_php_has_one_path(php))
    return pw_php_null;
  if (!json) return left_to_php(call, flags);
  pw_php_value result = from_json(php, json, source, wants_arrays);
  json_decref(json);
  return noting_error(php, pw_php_absent, result);
}

const pw_php_builtin pw_php_json_builtins[] = {
    {"json_encode", json_encode, PW_TYPE_STRING | PW_TYPE_FALSE, 1, .split = 3,
     .parameters = "value,flags,depth",
     PW_PHP_SEMANTICS(.carriers = PW_PAGE_ARGUMENT(0), .transfer = pw_php_taint_encode_json,
                      .encodes = PW_CODEC_JSON, .tags = PW_TAGS_BALANCED)},
    {"json_decode", json_decode, PW_TYPE_ANY, 1, .split = 1,
     .parameters = "json,associative,depth,flags",
     PW_PHP_SEMANTICS(.carriers = PW_PAGE_ARGUMENT(0), .transfer = pw_php_taint_decode_slashes,
                      .decodes = PW_CODEC_JSON, .invert = pw_php_invert_json)},
    {"json_last_error", last_error, PW_TYPE_INT, .source = PW_SOURCE_ENVIRONMENT},
    {"json_last_error_msg", last_error, PW_TYPE_STRING, .source = PW_SOURCE_ENVIRONMENT,
     .variant = 1},
    {0}};
