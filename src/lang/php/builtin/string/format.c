/* The printf family. */
#include "lang/php/builtin/string/families.h"
#include "lang/php/builtin/support/arguments.h"
#include "lang/php/builtin/support/cache.h"
#include "lang/php/builtin/support/helper.h"
#include "lang/php/builtin/support/items.h"
#include "lang/php/builtin/support/pieces.h"
#include "lang/php/builtin/support/results.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { TAKES_ARRAY = 1, WIDEST = 1 << 16 };

typedef struct directive {
  size_t start, end; /* in the format */
  long position;     /* from 1, or 0 for the next argument */
  long width, precision;
  bool to_left, has_sign;
  char pad, letter; /* the letter is 0 if the directive is cut short or is not understood */
} directive;

typedef struct formatter {
  pw_php *php;
  const pw_php_value *values;
  size_t count, next;
  pw_php_value others; /* any value past `count`, or NULL */
  bool failed;
} formatter;

static long read_number(const char **at) {
  long number = 0;
  for (; isdigit((unsigned char)**at); ++*at) number = PW_MIN(number * 10 + **at - '0', WIDEST);
  return number;
}

static directive read_directive(pw_php_text format, size_t start) {
  directive found = {.start = start, .pad = ' ', .precision = -1};
  const char *at = format.bytes + start + 1, *digits = at;
  found.position = read_number(&digits);
  if (*digits == '$' && found.position)
    at = digits + 1;
  else
    found.position = 0;
  for (;; at++) {
    if (*at == '-')
      found.to_left = true;
    else if (*at == '+')
      found.has_sign = true;
    else if (*at == '0' || *at == ' ')
      found.pad = *at;
    else if (*at == '\'' && at[1])
      found.pad = *++at;
    else
      break;
  }
  found.width = read_number(&at);
  if (*at == '.') {
    at++;
    found.precision = read_number(&at);
  }
  if (*at == 'l') at++;
  if (*at && strchr("%sdufFeEgGxXobc", *at) && found.width < WIDEST) found.letter = *at++;
  found.end = at - format.bytes;
  return found;
}

static pw_php_value padded(pw_php *php, const directive *how, pw_php_value string) {
  if (string->size >= how->width) return string;
  size_t size = how->width - string->size;
  bool is_integer = strchr("du", how->letter);
  char *bytes = pw_php_allocate(php, size);
  memset(bytes, how->to_left && is_integer && how->pad == '0' ? ' ' : how->pad, size);
  pw_php_value padding = pw_php_string(php, bytes, size);
  if (how->to_left) return pw_php_concat(php, string, padding);
  const char *text = pw_php_bytes(php, string).bytes;
  size_t sign = how->pad == '0' && how->letter != 's' && (*text == '-' || *text == '+');
  pw_php_value start = pw_php_concat(php, pw_php_slice(php, string, 0, sign), padding);
  return pw_php_copy_range(php, start, string, sign, string->size);
}

/* NULL for the conversions that are left to PHP itself. */
static pw_php_value convert_constant(pw_php *php, const directive *how, pw_php_value value) {
  if (how->letter == 's') {
    value = pw_php_to_string(php, value);
    if (how->precision >= 0 && how->precision < value->size)
      value = pw_php_slice(php, value, 0, how->precision);
    return padded(php, how, value);
  }
  if (!strchr("duxXo", how->letter) || how->precision >= 0) return NULL;
  int64_t integer = pw_php_to_int(php, value)->integer;
  pw_text *out = &pw_php_cache_of(php)->scratch;
  pw_text_clear(out);
  if (how->letter == 'd')
    pw_text_format(out, how->has_sign ? "%+" PRId64 : "%" PRId64, integer);
  else if (how->letter == 'u')
    pw_text_format(out, "%" PRIu64, integer);
  else if (how->letter == 'o')
    pw_text_format(out, "%" PRIo64, integer);
  else
    pw_text_format(out, how->letter == 'x' ? "%" PRIx64 : "%" PRIX64, integer);
  return padded(php, how, pw_php_string(php, out->bytes, out->size));
}

typedef struct conversion {
  const directive *how;
  pw_php_text format;
} conversion;

static pw_php_value convert(pw_php *php, pw_php_value value, void *context) {
  const conversion *job = context;
  const directive *how = job->how;
  bool is_constant = pw_php_is_constant(value);
  pw_php_value result = is_constant ? convert_constant(php, how, value) : NULL;
  if (result) return result;
  const char *start = job->format.bytes + how->start, *end = job->format.bytes + how->end;
  start = (how->position ? strchr(start, '$') : start) + 1;
  /* The cast shows later analyses that only a number gets through. */
  if (strchr("fFeEgG", how->letter))
    value = pw_php_to_float(php, value);
  else if (how->letter != 's')
    value = pw_php_to_int(php, value);
  if (*start == 'd') return pw_php_to_string(php, value);
  pw_php_value alone =
      pw_php_concat(php, pw_php_c_string(php, "%"), pw_php_string(php, start, end - start));
  pw_php_value arguments[] = {alone, value};
  pw_php_call call = {php, pw_php_row_of(php, "sprintf"), arguments, 2};
  result = is_constant ? pw_php_evaluate(&call) : NULL;
  return result ? result : pw_php_opaque(&call, value);
}

static pw_php_value fill(formatter *self, pw_php_text format, const directive *how) {
  size_t index = how->position ? (size_t)how->position - 1 : self->next++;
  pw_php_value value = index < self->count ? self->values[index] : self->others;
  self->failed |= !value;
  if (!value) return pw_php_empty_string;
  if (how->letter == 's') value = pw_php_to_string(self->php, value);
  if (how->letter == 's' && !how->width && how->precision < 0) return value;
  return pw_php_map_choice(self->php, value, convert, &(conversion){how, format});
}

static pw_php_value format_constant(formatter *self, pw_php_value result, pw_php_value format) {
  pw_php *php = self->php;
  pw_php_text text = pw_php_bytes(php, format);
  size_t at = 0;
  for (const char *mark; (mark = memchr(text.bytes + at, '%', text.size - at));) {
    directive how = read_directive(text, mark - text.bytes);
    self->failed |= !how.letter;
    if (self->failed) return result;
    result = pw_php_copy_range(php, result, format, at, how.start + (how.letter == '%'));
    if (how.letter != '%') result = pw_php_concat(php, result, fill(self, text, &how));
    at = how.end;
  }
  return pw_php_copy_range(php, result, format, at, text.size);
}

static pw_php_value note_percent(pw_php *php, pw_php_value leaf, void *found) {
  (void)php;
  if (leaf->kind == PW_PAGE_TEXT && memchr(leaf->text.bytes, '%', leaf->size))
    *(bool *)found = true;
  return leaf;
}

static pw_php_value format_varying(pw_php_call *call, formatter *self, pw_php_value format) {
  pw_php *php = call->php;
  if (format->flags & PW_PHP_SYMBOLIC) pw_php_doubt(php, "a format that is not known");
  pw_php_pieces pieces = pw_php_pieces_of(php, format);
  pw_php_value result = pw_php_empty_string;
  for (size_t i = 0; i < pieces.count && !self->failed; i++) {
    pw_php_value piece = pieces.items[i];
    if (pw_php_is_constant(piece)) {
      result = format_constant(self, result, piece);
    } else {
      pw_php_map_string(php, piece, note_percent, &self->failed);
      result = pw_php_concat(php, result, piece);
    }
  }
  return result;
}

static size_t highest_position(pw_php *php, pw_php_value format) {
  pw_php_pieces pieces = pw_php_pieces_of(php, format);
  size_t highest = 0;
  for (size_t i = 0; i < pieces.count; i++) {
    pw_php_text text = pw_php_bytes(php, pieces.items[i]);
    for (size_t at = 0; text.bytes && at < text.size; at++)
      if (text.bytes[at] == '%')
        highest = PW_MAX(highest, (size_t)read_directive(text, at).position);
  }
  return highest;
}

static formatter gather(const pw_php_call *call) {
  formatter self = {.php = call->php, .values = call->arguments + 1, .count = call->count - 1};
  if (!(call->builtin->variant & TAKES_ARRAY)) return self;
  pw_php_value array = pw_php_array_at(call, 1);
  pw_php_value *values =
      pw_php_allocate(call->php, (pw_php_array_size(array) + 1) * sizeof *values);
  self = (formatter){.php = call->php, .values = values};
  for (pw_php_item entry = {0};
       pw_php_next_item(call->php, array, &entry) && entry.present == pw_php_always;)
    values[self.count++] = entry.value;
  if (!pw_php_array_is_exact(array)) self.others = pw_php_array_any(call->php, array);
  return self;
}

static pw_php_value formatted(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value format = call->arguments[0] = pw_php_string_at(call, 0);
  formatter self = gather(call);
  pw_php_value result;
  if (pw_php_is_constant(format)) {
    result = format_constant(&self, pw_php_empty_string, format);
  } else {
    result = format_varying(call, &self, format);
    /* Unknown parts can hold directives too, unless the known ones leave no argument for them. */
    self.failed |= self.others || PW_MAX(self.next, highest_position(php, format)) < self.count;
  }
  if (!self.failed) return result;
  if (pw_php_all_constant(call)) return pw_php_evaluate_copy(call);
  if ((result = pw_php_each_partial_variant(call, 0))) return result;
  return pw_php_opaque(call, pw_php_array_of(php, call->arguments, call->count));
}

static pw_php_value print_formatted(pw_php_call *call) {
  const char *name = call->builtin->variant & TAKES_ARRAY ? "vsprintf" : "sprintf";
  pw_php_value string = pw_php_delegate(call->php, name, call->arguments, call->count);
  pw_php_echo(call->php, string);
  return pw_php_delegate(call->php, "strlen", &string, 1);
}

static pw_php_value number_format(pw_php_call *call) {
  if (pw_php_all_constant(call)) return pw_php_evaluate_inserting(call);
  call->arguments[0] = pw_php_to_float(call->php, call->arguments[0]);
  return pw_php_opaque(
      call, pw_php_concat(call->php, pw_php_string_at(call, 2), pw_php_string_at(call, 3)));
}

const pw_php_builtin pw_php_format_builtins[] = {
    {"sprintf", formatted, PW_TYPE_STRING, .required = 1},
    {"vsprintf", formatted, PW_TYPE_STRING, 2, .variant = TAKES_ARRAY},
    {"printf", print_formatted, PW_TYPE_INT, .required = 1},
    {"vprintf", print_formatted, PW_TYPE_INT, 2, .variant = TAKES_ARRAY},
    {"number_format", number_format, PW_TYPE_STRING, 1, .split = PW_PHP_EVERY_ARGUMENT,
     .parameters = "num,decimals,decimal_separator,thousands_separator",
     PW_PHP_SEMANTICS(.carriers = PW_PAGE_ARGUMENT(2) | PW_PAGE_ARGUMENT(3))},
    {0}};
