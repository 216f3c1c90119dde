/* trim, ltrim and rtrim. Only the ends of a partly known string lose their shape. */
#include "base/tunables.h"
#include "lang/php/builtin/string/families.h"
#include "lang/php/builtin/support/arguments.h"
#include "lang/php/builtin/support/pieces.h"
#include "lang/php/builtin/support/results.h"
#include "lang/php/builtin/taint/validators.h"

#include <string.h>

enum { LEFT = 1, RIGHT = 2 };

typedef struct trimmer {
  pw_php_call *call;
  bool strips[256];
  int visits;
} trimmer;

static void read_characters(trimmer *self, pw_php_text list) {
  const unsigned char *bytes = (const unsigned char *)list.bytes;
  for (size_t i = 0; i < list.size; i++) {
    bool is_range =
        i + 3 < list.size && !memcmp(bytes + i + 1, "..", 2) && bytes[i + 3] >= bytes[i];
    memset(self->strips + bytes[i], true, is_range ? bytes[i + 3] - bytes[i] + 1 : 1);
    if (is_range) i += 3;
  }
}

static size_t strippable(const trimmer *self, pw_php_value constant, int side) {
  pw_php_text text = pw_php_bytes(self->call->php, constant);
  size_t count = 0;
  while (count < text.size &&
         self->strips[(unsigned char)text.bytes[side == LEFT ? count : text.size - 1 - count]])
    count++;
  return count;
}

/* Whether the byte at this side, if there is one, may be stripped. */
static bool may_strip(trimmer *self, pw_php_value value, int side) {
  if (pw_php_is_constant(value)) return strippable(self, value, side);
  if (++self->visits > PW_TUNED(builtin_trim_nodes)) return true;
  switch (value->kind) {
  case PW_PAGE_CHOICE:
    return may_strip(self, value->choice.then, side) ||
           may_strip(self, value->choice.otherwise, side);
  case PW_PAGE_CONCAT: {
    pw_php_value outer = side == LEFT ? value->concat.left : value->concat.right;
    pw_php_value inner = side == LEFT ? value->concat.right : value->concat.left;
    return may_strip(self, outer, side) || (!outer->size && may_strip(self, inner, side));
  }
  case PW_PAGE_REPEAT:
  case PW_PAGE_SCOPE: return may_strip(self, value->group.body, side);
  case PW_PAGE_PRINT: return may_strip(self, value->print.body, side);
  default: return true;
  }
}

static pw_php_value trim_sides(trimmer *self, pw_php_value string, int sides);

/* A string that has no anchor, without the constants at its trimmed ends if only one piece is left.
 */
static pw_php_value without_margins(trimmer *self, pw_php_value string, int sides) {
  pw_php_pieces pieces = pw_php_pieces_of(self->call->php, string);
  size_t first = sides & LEFT && pw_php_is_constant(pieces.items[0]), end = pieces.count;
  end -= sides & RIGHT && pw_php_is_constant(pieces.items[end - 1]);
  bool is_composite = end == first + 1 && (pieces.items[first]->kind == PW_PAGE_CHOICE ||
                                           pieces.items[first]->kind == PW_PAGE_PRINT);
  return is_composite ? pieces.items[first] : string;
}

/* Trims a string that has no anchor: no constant piece with a byte that surely stays. */
static pw_php_value trim_loose(trimmer *self, pw_php_value string, int sides) {
  pw_php *php = self->call->php;
  if (pw_php_is_constant(string)) return pw_php_empty_string;
  if (!(sides & LEFT && may_strip(self, string, LEFT)) &&
      !(sides & RIGHT && may_strip(self, string, RIGHT)))
    return string;
  if (string->kind == PW_PAGE_CHOICE && ++self->visits < PW_TUNED(builtin_trim_nodes)) {
    pw_php_value then = trim_sides(self, string->choice.then, sides);
    return pw_php_choice(php, string->choice.condition, then,
                         trim_sides(self, string->choice.otherwise, sides));
  }
  if (string->kind == PW_PAGE_PRINT && string->print.is_joined &&
      string->print.body->kind != PW_PAGE_UNKNOWN)
    return trim_sides(self, string->print.body, sides);
  pw_php_value rest =
      string->kind == PW_PAGE_CONCAT ? without_margins(self, string, sides) : string;
  if (rest != string) return trim_sides(self, rest, sides);
  pw_php_call call = *self->call;
  call.builtin = pw_php_row_of(php, sides == LEFT ? "ltrim" : sides == RIGHT ? "rtrim" : "trim");
  return pw_php_opaque_part(&call, string);
}

static bool is_anchor(const trimmer *self, pw_php_value piece) {
  return pw_php_is_constant(piece) && strippable(self, piece, LEFT) < piece->size;
}

static pw_php_value trim_sides(trimmer *self, pw_php_value string, int sides) {
  pw_php *php = self->call->php;
  if (pw_php_is_constant(string)) {
    size_t start = sides & LEFT ? strippable(self, string, LEFT) : 0;
    size_t end = string->size - (sides & RIGHT ? strippable(self, string, RIGHT) : 0);
    if (!start && end == string->size) return string;
    return pw_php_copy_range(php, pw_php_empty_string, string, start, end);
  }
  pw_php_value none, some = sides & RIGHT ? pw_php_with_last_iteration(php, string, &none) : NULL;
  if (some && may_strip(self, string, RIGHT) && is_anchor(self, pw_php_edge_of(php, some, true)) &&
      ++self->visits < PW_TUNED(builtin_trim_nodes)) {
    some = trim_sides(self, some, sides);
    return pw_php_either(php, some, trim_sides(self, none, sides));
  }
  if (string->kind != PW_PAGE_CONCAT) return trim_loose(self, string, sides);
  pw_php_pieces pieces = pw_php_pieces_of(php, string);
  size_t first = 0, last = pieces.count - 1;
  while (first < pieces.count && !is_anchor(self, pieces.items[first])) first++;
  if (first == pieces.count) return trim_loose(self, string, sides);
  while (!is_anchor(self, pieces.items[last])) last--;
  pw_php_value head = pw_php_join(php, pieces.items, first);
  pw_php_value tail = pw_php_join(php, pieces.items + last + 1, pieces.count - last - 1);
  if (sides & LEFT) {
    pw_php_value anchor = pieces.items[first];
    size_t margin = strippable(self, anchor, LEFT);
    head = trim_loose(self, pw_php_copy_range(php, head, anchor, 0, margin), LEFT);
    pieces.items[first] = pw_php_slice(php, anchor, margin, anchor->size - margin);
  }
  if (sides & RIGHT) {
    pw_php_value anchor = pieces.items[last];
    size_t margin = strippable(self, anchor, RIGHT), kept = anchor->size - margin;
    tail =
        trim_loose(self, pw_php_concat(php, pw_php_slice(php, anchor, kept, margin), tail), RIGHT);
    pieces.items[last] = pw_php_slice(php, anchor, 0, kept);
  }
  pw_php_value middle = pw_php_join(php, pieces.items + first, last + 1 - first);
  return pw_php_concat(php, pw_php_concat(php, head, middle), tail);
}

static pw_php_value trim(pw_php_call *call) {
  pw_php_text list = call->count > 1 ? pw_php_text_at(call, 1) : (pw_php_text){" \t\n\r\v", 6};
  pw_php_value string = pw_php_string_at(call, 0);
  if (!list.bytes) return pw_php_opaque(call, string);
  trimmer self = {.call = call};
  read_characters(&self, list);
  pw_php_value result = string->kind == PW_PAGE_CONCAT ? pw_php_each_variant(call, 0) : NULL;
  return result ? result : trim_sides(&self, string, call->builtin->variant);
}

const pw_php_builtin pw_php_trim_builtins[] = {
    {"trim", trim, PW_TYPE_STRING, 1, .split = 2, .variant = LEFT | RIGHT,
     .parameters = "string,characters",
     PW_PHP_SEMANTICS(.carriers = PW_PAGE_ARGUMENT(0), .if_equal = pw_php_trimmed_equals,
                      .tags = PW_TAGS_KEPT, .traits = PW_TRAIT_TRIMS | PW_TRAIT_KEEPS_PLAIN)},
    {"ltrim", trim, PW_TYPE_STRING, 1, .split = 2, .variant = LEFT,
     .parameters = "string,characters",
     PW_PHP_SEMANTICS(.carriers = PW_PAGE_ARGUMENT(0), .if_equal = pw_php_trimmed_equals,
                      .traits = PW_TRAIT_TRIMS)},
    {"rtrim chop", trim, PW_TYPE_STRING, 1, .split = 2, .variant = RIGHT,
     .parameters = "string,characters",
     PW_PHP_SEMANTICS(.carriers = PW_PAGE_ARGUMENT(0), .if_equal = pw_php_trimmed_equals,
                      .traits = PW_TRAIT_TRIMS)},
    {0}};
