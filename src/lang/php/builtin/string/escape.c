/* Escapes, decoders and changes of case. The unknown that one gives has its flags as arguments. */
#include "base/utf8.h"
#include "lang/php/builtin/string/families.h"
#include "lang/php/builtin/support/arguments.h"
#include "lang/php/builtin/support/convert.h"
#include "lang/php/builtin/support/flags.h"
#include "lang/php/builtin/support/helper.h"
#include "lang/php/builtin/support/names.h"
#include "lang/php/builtin/support/pieces.h"
#include "lang/php/builtin/support/results.h"
#include "lang/php/builtin/taint/escapes.h"
#include "lang/php/builtin/taint/filters.h"

#include <ctype.h>
#include <string.h>

enum {
  SUBSTITUTE = 8,
  DOCUMENT_TYPE = 48,
  DISALLOWED = 128,
  /* These are not PHP's. */
  KEEP_ENTITIES = 1 << 16,
  ONLY_ASCII = 1 << 18
};

static void put(pw_text *out, int byte) { pw_text_append(out, &(char){(char)byte}, 1); }

static const char *entity_for(char byte, int64_t flags) {
  switch (byte) {
  case '&': return "&amp;";
  case '<': return "&lt;";
  case '>': return "&gt;";
  case '"': return flags & PW_PHP_ENT_DOUBLE ? "&quot;" : NULL;
  case '\'':
    return !(flags & PW_PHP_ENT_SINGLE) ? NULL : flags & DOCUMENT_TYPE ? "&apos;" : "&#039;";
  default: return NULL;
  }
}

static size_t name_size(const char *text) {
  size_t size = 0;
  while (isalnum((unsigned char)text[size]) || text[size] == '#') size++;
  return size;
}

static bool starts_with_entity(const char *text, const char *entities) {
  char name[12] = {0};
  size_t size = name_size(text + 1);
  return size < sizeof name && pw_php_listed(entities, memcpy(name, text + 1, size));
}

static bool escape_html(const pw_php_conversion *self, pw_php_text text, pw_text *out) {
  size_t copied = 0;
  for (size_t at = 0, size; at < text.size; at += size) {
    const char *next = text.bytes + at;
    uint32_t code;
    size = pw_utf8_decode(next, text.size - at, &code);
    if (!size || (size > 1 && self->flags & ONLY_ASCII)) return false;
    const char *entity = entity_for(*next, self->flags);
    if (*next == '&' && self->flags & KEEP_ENTITIES && next[1 + name_size(next + 1)] == ';') {
      if (!starts_with_entity(next, "amp lt gt quot #039 #39 #038 #38 #8217 #8220 #8221 #8230") &&
          (self->flags & DOCUMENT_TYPE ||
           !starts_with_entity(next, "nbsp hellip raquo laquo mdash ndash larr rarr copy")))
        return false;
      entity = NULL;
    }
    if (!entity) continue;
    pw_text_append(out, text.bytes + copied, at - copied);
    pw_text_add(out, entity);
    copied = at + 1;
  }
  pw_text_append(out, text.bytes + copied, text.size - copied);
  return true;
}

static bool ends_in_entity(pw_php_text text) {
  const char *last = memrchr(text.bytes, '&', text.size);
  return last && last + 1 + name_size(last + 1) == text.bytes + text.size;
}

static bool splits_entity(pw_php_text text) {
  size_t size = name_size(text.bytes);
  return size == text.size || text.bytes[size] == ';' || ends_in_entity(text);
}

static pw_php_value htmlspecialchars(pw_php_call *call) {
  pw_php_conversion conversion = {escape_html, .flags = PW_PHP_ENT_QUOTES | SUBSTITUTE};
  bool encodes_twice = true;
  if (!pw_php_integer_at(call, 1, &conversion.flags) || !pw_php_flag_at(call, 3, &encodes_twice) ||
      conversion.flags & DISALLOWED || (call->builtin->variant && conversion.flags & DOCUMENT_TYPE))
    return pw_php_evaluate_copy(call);
  pw_php_value text = call->arguments[0];
  if (!(conversion.flags & SUBSTITUTE) && text->flags & PW_PHP_SYMBOLIC &&
      text->kind != PW_PAGE_UNKNOWN)
    pw_php_doubt(call->php, "an escape that gives nothing at all for bytes that are not UTF-8");
  conversion.flags |= call->builtin->variant | (encodes_twice ? 0 : KEEP_ENTITIES);
  if (!encodes_twice) conversion.depends_on_neighbours = ends_in_entity;
  return pw_php_convert(call, &conversion);
}

static bool without_entities(const pw_php_conversion *self, pw_php_text text, pw_text *out) {
  (void)self;
  pw_text_append(out, text.bytes, text.size);
  for (size_t i = 0; i < text.size; i++)
    if (text.bytes[i] == '&' && text.bytes[i + 1 + name_size(text.bytes + i + 1)] == ';')
      return false;
  return true;
}

static bool encode_url(const pw_php_conversion *self, pw_php_text text, pw_text *out) {
  bool is_raw = self->flags;
  for (size_t i = 0; i < text.size; i++) {
    unsigned char byte = text.bytes[i];
    if (isalnum(byte) || (byte && strchr(is_raw ? "-_.~" : "-_.", byte)))
      put(out, byte);
    else if (byte == ' ' && !is_raw)
      put(out, '+');
    else
      pw_text_format(out, "%%%02X", byte);
  }
  return true;
}

static bool decode_url(const pw_php_conversion *self, pw_php_text text, pw_text *out) {
  for (size_t i = 0; i < text.size; i++) {
    const char *at = text.bytes + i;
    if (*at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
      put(out, strtol((char[]){at[1], at[2], 0}, NULL, 16));
      i += 2;
    } else {
      put(out, *at == '+' && !self->flags ? ' ' : *at);
    }
  }
  return true;
}

static bool splits_percent(pw_php_text text) {
  size_t tail = PW_MIN(text.size, 2);
  return isxdigit((unsigned char)*text.bytes) || memchr(text.bytes + text.size - tail, '%', tail);
}

static bool add_slashes(const pw_php_conversion *self, pw_php_text text, pw_text *out) {
  for (size_t i = 0; i < text.size; i++) {
    char byte = text.bytes[i];
    bool is_special = strchr((const char *)self->table, byte);
    if (is_special) put(out, '\\');
    if (byte)
      put(out, byte);
    else
      pw_text_add(out, self->flags ? "000" : "0");
  }
  return true;
}

static bool strip_slashes(const pw_php_conversion *self, pw_php_text text, pw_text *out) {
  (void)self;
  for (size_t i = 0; i < text.size; i++) {
    if (text.bytes[i] != '\\')
      put(out, text.bytes[i]);
    else if (++i < text.size)
      put(out, text.bytes[i] == '0' ? 0 : text.bytes[i]);
  }
  return true;
}

static bool splits_slash(pw_php_text text) {
  return *text.bytes == '\\' || *text.bytes == '0' || text.bytes[text.size - 1] == '\\';
}

static bool is_newline(char byte) { return byte == '\n' || byte == '\r'; }

static bool break_lines(const pw_php_conversion *self, pw_php_text text, pw_text *out) {
  for (size_t i = 0; i < text.size; i++) {
    char byte = text.bytes[i];
    if (is_newline(byte)) pw_text_add(out, self->flags ? "<br />" : "<br>");
    put(out, byte);
    if (is_newline(byte) && is_newline(text.bytes[i + 1]) && text.bytes[i + 1] != byte)
      put(out, text.bytes[++i]);
  }
  return true;
}

static bool splits_line_end(pw_php_text text) { return is_newline(*text.bytes); }

static pw_php_value nl2br(pw_php_call *call) {
  bool is_xhtml = true;
  if (!pw_php_flag_at(call, 1, &is_xhtml)) return pw_php_evaluate_copy(call);
  return pw_php_convert(call,
                        &(pw_php_conversion){break_lines, splits_line_end, .flags = is_xhtml});
}

static bool change_case(const pw_php_conversion *self, pw_php_text text, pw_text *out) {
  pw_text_append(out, text.bytes, text.size);
  for (size_t i = 0; i < text.size; i++) {
    unsigned char byte = text.bytes[i];
    if (byte >= 0x80 && self->flags & ONLY_ASCII) return false;
    out->bytes[i] = self->flags & 1 ? toupper(byte) : tolower(byte);
  }
  return true;
}

static bool to_hexadecimal(const pw_php_conversion *self, pw_php_text text, pw_text *out) {
  (void)self;
  for (size_t i = 0; i < text.size; i++) pw_text_format(out, "%02x", (unsigned char)text.bytes[i]);
  return true;
}

enum {
  URL,
  RAW_URL,
  FROM_URL,
  FROM_RAW_URL,
  SLASHES,
  FROM_SLASHES,
  FROM_HTML,
  LOWER,
  UPPER,
  WIDE_LOWER,
  WIDE_UPPER,
  HEXADECIMAL
};

static const pw_php_conversion conversions[] = {
    [URL] = {encode_url, .flags = false},
    [RAW_URL] = {encode_url, .flags = true},
    [FROM_URL] = {decode_url, splits_percent, .flags = false},
    [FROM_RAW_URL] = {decode_url, splits_percent, .flags = true},
    [SLASHES] = {add_slashes, .table = (const unsigned char *)"'\"\\"},
    [FROM_SLASHES] = {strip_slashes, .depends_on_neighbours = splits_slash},
    [FROM_HTML] = {without_entities, .depends_on_neighbours = splits_entity},
    [LOWER] = {change_case, .flags = 0},
    [UPPER] = {change_case, .flags = 1},
    [WIDE_LOWER] = {change_case, .flags = ONLY_ASCII},
    [WIDE_UPPER] = {change_case, .flags = ONLY_ASCII | 1},
    [HEXADECIMAL] = {.convert = to_hexadecimal}};

static pw_php_value listed_conversion(pw_php_call *call) {
  return pw_php_convert(call, &conversions[call->builtin->variant]);
}

static bool add_listed_slashes(const pw_php_conversion *self, pw_php_text text, pw_text *out) {
  for (size_t i = 0; i < text.size; i++) {
    unsigned char byte = (unsigned char)text.bytes[i];
    if (!self->table[byte])
      put(out, byte);
    else if (byte >= '\a' && byte <= '\r')
      pw_text_format(out, "\\%c", "abtnvfr"[byte - '\a']);
    else
      pw_text_format(out, byte < ' ' || byte > '~' ? "\\%03o" : "\\%c", byte);
  }
  return true;
}

static pw_php_value addcslashes(pw_php_call *call) {
  pw_php_text list = pw_php_text_at(call, 1);
  if (!list.bytes || memmem(list.bytes, list.size, "..", 2)) return pw_php_evaluate_copy(call);
  unsigned char is_listed[256] = {0};
  for (size_t i = 0; i < list.size; i++) is_listed[(unsigned char)list.bytes[i]] = true;
  return pw_php_convert(call, &(pw_php_conversion){add_listed_slashes, .table = is_listed});
}

static pw_php_value preg_quote(pw_php_call *call) {
  pw_php_text delimiter = pw_php_text_at(call, 1);
  if (!delimiter.bytes) return pw_php_evaluate_copy(call);
  unsigned char special[] = "_.\\+*?[^$(){}=!><|:-#]";
  special[0] = *delimiter.bytes ? *delimiter.bytes : '.';
  return pw_php_convert(call, &(pw_php_conversion){add_slashes, .flags = true, .table = special});
}

static pw_php_value change_first(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value string = pw_php_string_at(call, 0);
  if (!pw_php_edge_of(php, string, false)->size)
    return pw_php_is_constant(string) ? string : pw_php_evaluate_copy(call);
  pw_php_pieces pieces = pw_php_pieces_of(php, string);
  pw_php_value start = pieces.items[0], first = pw_php_slice(php, start, 0, 1);
  first = pw_php_delegate(php, call->builtin->variant ? "strtoupper" : "strtolower", &first, 1);
  pieces.items[0] = pw_php_copy_range(php, first, start, 1, start->size);
  return pw_php_join(php, pieces.items, pieces.count);
}

/* A constant without tags is common, and is not worth a question to the helper. */
static pw_php_value strip_tags(pw_php_call *call) {
  pw_php_text text = pw_php_text_at(call, 0);
  if (text.bytes && strcspn(text.bytes, "<") == text.size) return pw_php_string_at(call, 0);
  pw_php_value source = call->arguments[0];
  if (call->count > 1) return pw_php_evaluate_copy(call);
  pw_php_value result = pw_php_evaluate(call);
  pw_php_lose(call->php, source, "strip_tags");
  if (!result) return pw_php_opaque(call, source->flags & PW_PAGE_MARKUP ? NULL : source);
  if (!text.bytes) return result;
  return pw_php_attribute(call->php, pw_php_string_at(call, 0), pw_php_bytes(call->php, result));
}

#define HTML_PARAMETERS "string,flags,encoding,double_encode"

const pw_php_builtin pw_php_escape_builtins[] = {
    {"htmlspecialchars", htmlspecialchars, PW_TYPE_STRING, 1, .split = 11,
     .parameters = HTML_PARAMETERS,
     PW_PHP_SEMANTICS(.carriers = PW_PAGE_ARGUMENT(0), .transfer = pw_php_taint_escape_html,
                      .tags = PW_TAGS_NONE, .traits = PW_TRAIT_FILTERS | PW_TRAIT_KEEPS_PLAIN)},
    {"htmlentities", htmlspecialchars, PW_TYPE_STRING, 1, .split = 11, .variant = ONLY_ASCII,
     .parameters = HTML_PARAMETERS,
     PW_PHP_SEMANTICS(.carriers = PW_PAGE_ARGUMENT(0), .transfer = pw_php_taint_escape_html,
                      .tags = PW_TAGS_NONE, .traits = PW_TRAIT_FILTERS)},
    {"html_entity_decode", listed_conversion, PW_TYPE_STRING, 1, .split = 3, .variant = FROM_HTML,
     .parameters = "string,flags,encoding",
     PW_PHP_SEMANTICS(.carriers = PW_PAGE_ARGUMENT(0), .transfer = pw_php_taint_decode_html,
                      .invert = pw_php_invert_html)},
    {"htmlspecialchars_decode", listed_conversion, PW_TYPE_STRING, 1, .split = 3,
     .variant = FROM_HTML, .parameters = "string,flags,encoding",
     PW_PHP_SEMANTICS(.transfer = pw_php_taint_decode_html)},
    {"urlencode", listed_conversion, PW_TYPE_STRING, 1, .split = 1, .variant = URL,
     PW_PHP_SEMANTICS(.transfer = pw_php_taint_encode_url, .encodes = PW_CODEC_URL,
                      .tags = PW_TAGS_NONE, .traits = PW_TRAIT_FILTERS)},
    {"rawurlencode", listed_conversion, PW_TYPE_STRING, 1, .split = 1, .variant = RAW_URL,
     PW_PHP_SEMANTICS(.transfer = pw_php_taint_encode_url, .encodes = PW_CODEC_URL,
                      .tags = PW_TAGS_NONE, .traits = PW_TRAIT_FILTERS)},
    {"urldecode", listed_conversion, PW_TYPE_STRING, 1, .split = 1, .variant = FROM_URL,
     PW_PHP_SEMANTICS(.transfer = pw_php_taint_decode_url, .decodes = PW_CODEC_URL,
                      .invert = pw_php_invert_url, .traits = PW_TRAIT_KEEPS_PLAIN)},
    {"rawurldecode", listed_conversion, PW_TYPE_STRING, 1, .split = 1, .variant = FROM_RAW_URL,
     PW_PHP_SEMANTICS(.transfer = pw_php_taint_decode_url, .decodes = PW_CODEC_URL,
                      .invert = pw_php_invert_url)},
    {"addcslashes", addcslashes, PW_TYPE_STRING, 2, .split = 3,
     PW_PHP_SEMANTICS(.carriers = PW_PAGE_ARGUMENT(0),
                      .transfer = pw_php_taint_add_listed_slashes)},
    {"addslashes", listed_conversion, PW_TYPE_STRING, 1, .split = 1, .variant = SLASHES,
     PW_PHP_SEMANTICS(.transfer = pw_php_taint_add_slashes)},
    {"stripslashes", listed_conversion, PW_TYPE_STRING, 1, .split = 1, .variant = FROM_SLASHES,
     PW_PHP_SEMANTICS(.transfer = pw_php_taint_strip_slashes, .traits = PW_TRAIT_KEEPS_PLAIN)},
    {"strtolower", listed_conversion, PW_TYPE_STRING, 1, .split = 1, .variant = LOWER,
     PW_PHP_SEMANTICS(.traits = PW_TRAIT_CHANGES_CASE | PW_TRAIT_KEEPS_PLAIN)},
    {"strtoupper", listed_conversion, PW_TYPE_STRING, 1, .split = 1, .variant = UPPER,
     PW_PHP_SEMANTICS(.traits = PW_TRAIT_CHANGES_CASE)},
    {"mb_strtolower", listed_conversion, PW_TYPE_STRING, 1, .split = 1, .variant = WIDE_LOWER,
     PW_PHP_SEMANTICS(.carriers = PW_PAGE_ARGUMENT(0), .traits = PW_TRAIT_CHANGES_CASE)},
    {"mb_strtoupper", listed_conversion, PW_TYPE_STRING, 1, .split = 1, .variant = WIDE_UPPER,
     PW_PHP_SEMANTICS(.carriers = PW_PAGE_ARGUMENT(0), .traits = PW_TRAIT_CHANGES_CASE)},
    {"bin2hex", listed_conversion, PW_TYPE_STRING, 1, .split = 1, .variant = HEXADECIMAL,
     PW_PHP_SEMANTICS(.transfer = pw_php_taint_encode_binary, .encodes = PW_CODEC_HEXADECIMAL,
                      .tags = PW_TAGS_NONE)},
    {"nl2br", nl2br, PW_TYPE_STRING, 1, .split = 3, .parameters = "string,use_xhtml",
     PW_PHP_SEMANTICS(.tags = PW_TAGS_KEPT)},
    {"preg_quote", preg_quote, PW_TYPE_STRING, 1, .split = 3,
     PW_PHP_SEMANTICS(.carriers = PW_PAGE_ARGUMENT(0), .transfer = pw_php_taint_quote_pattern)},
    {"ucfirst", change_first, PW_TYPE_STRING, 1, .split = 1, .variant = true},
    {"lcfirst", change_first, PW_TYPE_STRING, 1, .split = 1},
    {"strip_tags", strip_tags, PW_TYPE_STRING, 1, .split = 3, .parameters = "string,allowed_tags",
     PW_PHP_SEMANTICS(.carriers = PW_PAGE_ARGUMENT(0), .transfer = pw_php_taint_strip_tags,
                      .traits = PW_TRAIT_FILTERS | PW_TRAIT_KEEPS_PLAIN)},
    {0}};
