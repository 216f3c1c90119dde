/* Taking strings apart and putting them together. */
#include "base/tunables.h"
#include "lang/php/builtin/string/families.h"
#include "lang/php/builtin/support/arguments.h"
#include "lang/php/builtin/support/helper.h"
#include "lang/php/builtin/support/items.h"
#include "lang/php/builtin/support/pieces.h"
#include "lang/php/builtin/support/results.h"
#include "lang/php/builtin/taint/filters.h"

#include <string.h>

/* What is known of a string that is not constant: a constant at each end. */
static pw_php_value substr_varying(pw_php_call *call, pw_php_value string, int64_t offset,
                                   int64_t length) {
  pw_php *php = call->php;
  if (string->kind != PW_PAGE_CONCAT) return NULL;
  pw_php_pieces pieces = pw_php_pieces_of(php, string);
  pw_php_value *first = pieces.items, *last = first + pieces.count - 1;
  int64_t head = pw_php_is_constant(*first) ? (*first)->size : 0;
  int64_t tail = pw_php_is_constant(*last) ? (*last)->size : 0;
  bool is_in_head = offset >= 0 && offset <= head;
  if ((is_in_head && head && length >= 0 && length <= head - offset) ||
      (offset < 0 && offset >= -tail)) {
    pw_php_value arguments[] = {offset < 0 ? *last : *first, pw_php_int(php, offset),
                                pw_php_int(php, length)};
    return pw_php_delegate(php, "substr", arguments, 3);
  }
  if (!is_in_head || !(length == INT64_MAX || (length < 0 && length >= -tail))) return NULL;
  if (offset) *first = pw_php_slice(php, *first, offset, head - offset);
  if (length < 0) *last = pw_php_slice(php, *last, 0, tail + length);
  return pw_php_join(php, pieces.items, pieces.count);
}

static pw_php_value substr(pw_php_call *call) {
  int64_t offset = 0, length = INT64_MAX;
  pw_php_value string = pw_php_string_at(call, 0);
  if (!pw_php_integer_at(call, 1, &offset) || !pw_php_integer_at(call, 2, &length))
    return pw_php_opaque(call, string);
  if (pw_php_is_constant(string)) {
    pw_php_range range = pw_php_range_of(string->size, offset, length);
    return pw_php_slice(call->php, string, range.start, range.end - range.start);
  }
  pw_php_value none,
      some = !offset && length < 0 ? pw_php_with_last_iteration(call->php, string, &none) : NULL;
  pw_php_value result = substr_varying(call, some ? some : string, offset, length);
  if (some && result && pw_php_is_constant(none))
    return pw_php_either(
        call->php, result,
        pw_php_slice(call->php, none, 0, pw_php_range_of(none->size, 0, length).end));
  if (some) result = NULL;
  if (!result) result = pw_php_each_variant(call, 0);
  return result ? result : pw_php_opaque(call, string);
}

static pw_php_value substr_replace(pw_php_call *call) {
  pw_php *php = call->php;
  int64_t offset = 0, length = INT64_MAX;
  pw_php_value string = call->arguments[0], inserted = call->arguments[1];
  if ((string->types | inserted->types | call->arguments[2]->types) & PW_TYPE_ARRAY &&
      pw_php_all_constant(call))
    return pw_php_evaluate(call);
  string = pw_php_to_string(php, string);
  if (!pw_php_is_constant(string) || !pw_php_integer_at(call, 2, &offset) ||
      !pw_php_integer_at(call, 3, &length))
    return pw_php_opaque(call, pw_php_concat(php, string, inserted));
  pw_php_range range = pw_php_range_of(string->size, offset, length);
  pw_php_value start = pw_php_concat(php, pw_php_slice(php, string, 0, range.start), inserted);
  return pw_php_copy_range(php, start, string, range.end, string->size);
}

/* The fields that end within the constant start of the string are exact. */
static pw_php_value explode(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_text separator = pw_php_text_at(call, 0);
  pw_php_value string = pw_php_string_at(call, 1), fields = pw_php_empty_array, result;
  int64_t limit = INT64_MAX;
  if (separator.bytes && !separator.size)
    return pw_php_throw_new(php, "ValueError",
                            "explode(): Argument #1 ($separator) cannot be empty");
  if ((result = pw_php_each_variant(call, 1))) return result;
  if (!pw_php_integer_at(call, 2, &limit)) limit = -1;
  bool is_plain = separator.bytes && limit >= 0;
  if (!is_plain && (result = pw_php_evaluate(call))) return result;
  pw_php_value head = is_plain ? pw_php_edge_of(php, string, false) : pw_php_empty_string;
  pw_php_text text = pw_php_bytes(php, head);
  size_t at = 0;
  for (; is_plain && limit > 1; limit--) {
    const char *found = memmem(text.bytes + at, text.size - at, separator.bytes, separator.size);
    if (!found) break;
    size_t end = found - text.bytes;
    fields =
        pw_php_array_add(php, fields, pw_php_always, NULL, pw_php_slice(php, head, at, end - at));
    at = end + separator.size;
  }
  pw_php_value arguments[] = {string, pw_php_int(php, at)};
  pw_php_value remainder = at ? pw_php_delegate(php, "substr", arguments, 2) : string;
  if (is_plain && (head == string || limit <= 1))
    return pw_php_array_add(php, fields, pw_php_always, NULL, remainder);
  pw_php_value field[] = {call->arguments[0], remainder, pw_php_int(php, 0)};
  if (limit >= 0)
    fields =
        pw_php_array_add(php, fields, pw_php_always, NULL,
                         pw_php_result_of(php, call->builtin, field, 3, PW_TYPE_STRING, remainder));
  return pw_php_array_add_rest(
      php, fields, NULL, pw_php_result_of(php, call->builtin, field, 2, PW_TYPE_STRING, remainder));
}

static pw_php_value implode(pw_php_call *call) {
  pw_php *php = call->php;
  if (call->count > 1 && call->arguments[0]->kind == PW_PAGE_ARRAY &&
      call->arguments[1]->kind == PW_PAGE_ARRAY)
    pw_php_raise(php, PW_PHP_TYPE_ERROR | PW_PHP_LENIENT, pw_php_always,
                 "%s(): Argument #1 ($separator) must be of type string, array given",
                 call->builtin->name);
  bool is_first = call->count == 1 || call->arguments[0]->kind == PW_PAGE_ARRAY;
  pw_php_value array = pw_php_array_at(call, !is_first), glue = pw_php_string_at(call, is_first);
  pw_php_value result = pw_php_empty_string, none = pw_php_empty_string;
  pw_php_condition has_begun = pw_php_never;
  for (pw_php_item item = {0}; pw_php_next_item(php, array, &item);) {
    pw_php_value before = pw_php_choice(php, has_begun, glue, none),
                 value = pw_php_to_string(php, item.value);
    if (item.is_rest)
      value = pw_php_concat(php, value, pw_php_repeat(php, pw_php_concat(php, glue, value)));
    if (item.present == pw_php_always)
      result = pw_php_concat(php, pw_php_concat(php, result, before), value);
    else
      result = pw_php_concat(
          php, result, pw_php_choice(php, item.present, pw_php_concat(php, before, value), none));
    has_begun = pw_php_or(php, has_begun, item.present);
  }
  return result;
}

static pw_php_value repeated(pw_php *php, pw_php_value string, int64_t times) {
  pw_php_value result = pw_php_empty_string;
  for (; times > 0; times >>= 1) {
    if (times & 1) result = pw_php_concat(php, result, string);
    if (times > 1) string = pw_php_concat(php, string, string);
  }
  return result;
}

static pw_php_value str_repeat(pw_php_call *call) {
  pw_php_value string = pw_php_string_at(call, 0);
  int64_t times = 0, most = pw_php_is_constant(string) ? PW_PHP_LONGEST_STRING / (string->size + 1)
                                                       : PW_TUNED(builtin_repeated_copies);
  if (!pw_php_integer_at(call, 1, &times) || times > most) return pw_php_repeat(call->php, string);
  if (times >= 0) return repeated(call->php, string, times);
  return pw_php_throw_new(call->php, "ValueError",
                          "str_repeat(): Argument #2 ($times) must be greater than or equal to 0");
}

/* `size` is negative if it is not known. */
static pw_php_value padding(pw_php *php, pw_php_value pad, int64_t size) {
  if (size < 0)
    return pw_php_repeat(php, pad->size == 1 && pw_php_is_constant(pad)
                                  ? pad
                                  : pw_php_any_of(php, pad, PW_TYPE_STRING));
  return pw_php_copy_range(php, repeated(php, pad, size / pad->size), pad, 0, size % pad->size);
}

static pw_php_value str_pad(pw_php_call *call) {
  enum { PAD_LEFT, PAD_RIGHT, PAD_BOTH };
  pw_php *php = call->php;
  pw_php_value string = pw_php_string_at(call, 0);
  pw_php_value pad = call->count > 2 ? pw_php_string_at(call, 2) : pw_php_c_string(php, " ");
  int64_t length = 0, side = PAD_RIGHT, missing = -1;
  if (!pw_php_integer_at(call, 3, &side))
    return pw_php_opaque(call, pw_php_concat(php, string, pad));
  if (pw_php_integer_at(call, 1, &length) && length < PW_PHP_LONGEST_STRING) {
    if (length <= string->size) return string;
    if (!pad->size || side < PAD_LEFT || side > PAD_BOTH) pw_php_check_call(call);
    if (pw_php_is_constant(string) && pw_php_is_constant(pad) && pad->size)
      missing = length - string->size;
  }
  int64_t half = missing < 0 ? -1 : missing / 2;
  if (side != PAD_RIGHT)
    string = pw_php_concat(php, padding(php, pad, side == PAD_LEFT ? missing : half), string);
  if (side == PAD_LEFT) return string;
  return pw_php_concat(
      php, string, padding(php, pad, side == PAD_RIGHT || missing < 0 ? missing : missing - half));
}

static pw_php_value str_split(pw_php_call *call) {
  pw_php_value string = pw_php_string_at(call, 0), result = pw_php_empty_array;
  int64_t length = 1;
  if (pw_php_integer_at(call, 1, &length) && length < 1) pw_php_check_call(call);
  if (!pw_php_is_constant(string) || !pw_php_integer_at(call, 1, &length) || length < 1 ||
      string->size / length > PW_PHP_LONGEST_ARRAY)
    return pw_php_array_add_rest(call->php, result, NULL, pw_php_opaque_part(call, string));
  for (int64_t at = 0; at < string->size; at += length)
    result =
        pw_php_array_add(call->php, result, pw_php_always, NULL,
                         pw_php_slice(call->php, string, at, PW_MIN(length, string->size - at)));
  return result;
}

static pw_php_value chr(pw_php_call *call) {
  int64_t code = 0;
  return pw_php_integer_at(call, 0, &code) ? pw_php_string(call->php, &(char){(char)code}, 1)
                                           : NULL;
}

/* A variant has the position of the message, and this flag. */
enum { HAS_PLURAL = 2 };

/* Pages are modelled in the language of their source, as if no translation were loaded. */
static pw_php_value gettext_message(pw_php_call *call) {
  uint32_t index = call->builtin->variant & ~HAS_PLURAL;
  pw_php_value message = pw_php_string_at(call, index);
  if (!(call->builtin->variant & HAS_PLURAL)) return message;
  pw_php_condition is_one =
      pw_php_compare(call->php, PW_PHP_EQUAL, call->arguments[index + 2], pw_php_int(call->php, 1));
  return pw_php_choice(call->php, is_one, message, pw_php_string_at(call, index + 1));
}

const pw_php_builtin pw_php_cut_builtins[] = {
    {"substr", substr, PW_TYPE_STRING, 2, .split = 7, .parameters = "string,offset,length",
     PW_PHP_SEMANTICS(.carriers = PW_PAGE_ARGUMENT(0), .transfer = pw_php_taint_substring,
                      .traits = PW_TRAIT_TAKES_START, .is_one_byte = pw_php_is_one_byte_substring)},
    {"substr_replace", substr_replace, PW_TYPE_STRING, 3, .split = 13},
    {"explode", explode, PW_TYPE_ARRAY, 2, .split = 7, .parameters = "separator,string,limit",
     PW_PHP_SEMANTICS(.carriers = PW_PAGE_ARGUMENT(1), .transfer = pw_php_taint_lose_start,
                      .invert = pw_php_invert_split)},
    {"implode join", implode, PW_TYPE_STRING, 1, .parameters = "separator,array"},
    {"str_repeat", str_repeat, PW_TYPE_STRING, 2, .split = 2, .parameters = "string,times",
     PW_PHP_CARRIES(0)},
    {"str_pad", str_pad, PW_TYPE_STRING, 2, .split = 15,
     .parameters = "string,length,pad_string,pad_type"},
    {"str_split", str_split, PW_TYPE_ARRAY, 1, .split = 3,
     PW_PHP_SEMANTICS(.is_one_byte = pw_php_is_one_byte_chunk)},
    {"chr", chr, PW_TYPE_STRING, 1, .split = 1},
    {"_ gettext", gettext_message, PW_TYPE_STRING, .required = 1},
    {"dgettext dcgettext", gettext_message, PW_TYPE_STRING, 2, .variant = 1},
    {"ngettext", gettext_message, PW_TYPE_STRING, 3, .variant = HAS_PLURAL},
    {"dngettext dcngettext", gettext_message, PW_TYPE_STRING, 4, .variant = 1 | HAS_PLURAL},
    {0}};
