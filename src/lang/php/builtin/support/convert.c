#include "lang/php/builtin/support/convert.h"

#include "lang/php/builtin/support/arguments.h"
#include "lang/php/builtin/support/cache.h"
#include "lang/php/builtin/support/helper.h"
#include "lang/php/builtin/support/pieces.h"
#include "lang/php/builtin/support/results.h"

#include <string.h>

typedef struct converter {
  pw_php_call *call;
  const pw_php_conversion *conversion;
  bool checks_edges, failed;
} converter;

static pw_php_text run(converter *self, pw_php_text text) {
  pw_text *out = &pw_php_cache_of(self->call->php)->scratch;
  pw_text_clear(out);
  pw_php_spend(self->call->php, text.size / 16);
  self->failed |= !self->conversion->convert(self->conversion, text, out);
  return (pw_php_text){pw_text_string(out), out->size};
}

static bool equal(pw_php_text one, pw_php_text other) {
  return one.size == other.size && !memcmp(one.bytes, other.bytes, one.size);
}

static pw_php_value convert_leaf(pw_php *php, pw_php_value leaf, void *context) {
  converter *self = context;
  if (leaf->kind != PW_PAGE_TEXT) return pw_php_opaque_part(self->call, leaf);
  if (!leaf->size) return leaf;
  pw_php_text text = pw_php_bytes(php, leaf);
  if (self->checks_edges && self->conversion->depends_on_neighbours(text)) self->failed = true;
  pw_php_text changed = run(self, text);
  return equal(text, changed) ? leaf : pw_php_rewritten(php, leaf, changed.bytes, changed.size);
}

static pw_php_value convert_constant(converter *self, pw_php_value string) {
  pw_php *php = self->call->php;
  pw_php_text text = pw_php_bytes(php, string), whole = run(self, text);
  if (self->failed) return pw_php_evaluate_copy(self->call);
  if (equal(text, whole)) return string;
  if (string->kind == PW_PAGE_TEXT) return pw_php_rewritten(php, string, whole.bytes, whole.size);
  whole = pw_php_bytes(php, pw_php_string(php, whole.bytes, whole.size));
  pw_php_value by_leaf = pw_php_map_string(php, string, convert_leaf, self);
  return equal(pw_php_bytes(php, by_leaf), whole) ? by_leaf : pw_php_attribute(php, string, whole);
}

pw_php_value pw_php_convert(pw_php_call *call, const pw_php_conversion *conversion) {
  converter self = {call, conversion, false, false};
  pw_php_value string = call->arguments[0];
  if (string->kind == PW_PAGE_UNKNOWN && !(string->types & PW_TYPE_OBJECT))
    return pw_php_opaque_part(call, string);
  string = call->arguments[0] = pw_php_string_at(call, 0);
  if (pw_php_is_constant(string)) return convert_constant(&self, string);
  self.checks_edges = conversion->depends_on_neighbours;
  pw_php_value result = pw_php_map_string(call->php, string, convert_leaf, &self);
  return self.failed ? pw_php_evaluate_copy(call) : result;
}

static bool translate(const pw_php_conversion *self, pw_php_text text, pw_text *out) {
  pw_text_append(out, text.bytes, text.size);
  for (size_t i = 0; i < text.size; i++) out->bytes[i] = self->table[(unsigned char)text.bytes[i]];
  return true;
}

pw_php_value pw_php_translate_bytes(pw_php_call *call) {
  pw_php_text from = pw_php_text_at(call, 1), to = pw_php_text_at(call, 2);
  if (!from.bytes || !to.bytes) return pw_php_opaque(call, call->arguments[0]);
  unsigned char table[256];
  for (size_t i = 0; i < sizeof table; i++) table[i] = i;
  for (size_t i = 0; i < PW_MIN(from.size, to.size); i++)
    table[(unsigned char)from.bytes[i]] = to.bytes[i];
  return pw_php_convert(call, &(pw_php_conversion){translate, .table = table});
}
