/* The functions without effects that real PHP computes for us. This table is the allow-list: none
 * of them reads a file or a setting, calls back, or makes an object. */
#include "lang/php/builtin/string/families.h"
#include "lang/php/builtin/support/arguments.h"
#include "lang/php/builtin/support/flags.h"
#include "lang/php/builtin/support/helper.h"
#include "lang/php/builtin/support/results.h"
#include "lang/php/builtin/taint/escapes.h"
#include "lang/php/builtin/taint/filters.h"
#include "lang/php/builtin/taint/validators.h"

#include <string.h>

/* With a component, the result is no array. */
static pw_php_value part_or_parts(pw_php_call *call) {
  pw_php_value result = pw_php_evaluate_copy(call);
  if (result->kind != PW_PAGE_UNKNOWN) return result;
  int64_t component = -1;
  unsigned types = call->builtin->types;
  if (pw_php_integer_at(call, 1, &component))
    types &= component < 0     ? PW_TYPE_ARRAY | PW_TYPE_FALSE
             : component == 15 ? types
                               : ~(unsigned)PW_TYPE_ARRAY;
  return pw_php_result_of(call->php, call->builtin, call->arguments, call->count, types,
                          call->arguments[0]);
}

/* What a filter lets through has the type that it asks for. */
static pw_php_value filter_var(pw_php_call *call) {
  int64_t filter = 0;
  if (!pw_php_integer_at(call, 1, &filter) || filter == PW_PHP_FILTER_CALLBACK)
    return pw_php_opaque(call, call->arguments[0]);
  pw_php_value result = pw_php_evaluate_copy(call);
  if (result->kind != PW_PAGE_UNKNOWN ||
      (call->count > 2 && call->arguments[2]->types & PW_TYPE_ARRAY))
    return result;
  unsigned types = filter == PW_PHP_FILTER_VALIDATE_INT     ? PW_TYPE_INT
                   : filter == PW_PHP_FILTER_VALIDATE_BOOL  ? PW_TYPE_BOOL
                   : filter == PW_PHP_FILTER_VALIDATE_FLOAT ? PW_TYPE_FLOAT
                                                            : PW_TYPE_STRING;
  return pw_php_result_of(call->php, call->builtin, call->arguments, call->count,
                          types | PW_TYPE_FALSE |
                              (call->count > 2 ? PW_TYPE_NULL | PW_TYPE_ARRAY : 0),
                          types == PW_TYPE_STRING ? call->arguments[0] : NULL);
}

/* parse_str gives its result by reference, which the helper passes back as the result. */
static pw_php_value parse_str(pw_php_call *call) {
  pw_php_call alone = {call->php, call->builtin, call->arguments, 1};
  bool is_empty = pw_php_is_constant(call->arguments[0]) && !pw_php_text_at(call, 0).size;
  pw_php_give_back(call, 1, is_empty ? pw_php_empty_array : pw_php_evaluate_copy(&alone));
  return pw_php_null;
}

/* With variables after the format, it fills those and counts them. */
static pw_php_value sscanf_values(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_call alone = {php, call->builtin, call->arguments, 2};
  if (call->count == 2) return pw_php_evaluate_copy(call);
  pw_php_value values = pw_php_all_constant(&alone) ? pw_php_evaluate_copy(&alone) : pw_php_null;
  if (values->kind != PW_PAGE_ARRAY || pw_php_array_size(values) != call->count - 2) return NULL;
  int64_t filled = 0;
  for (pw_php_entry entry = {0};
       pw_php_array_next(php, values, &entry) && entry.value != pw_php_null;)
    call->arguments[2 + filled++] = entry.value;
  return pw_php_int(php, filled);
}

static pw_php_value similar_text(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value common = pw_php_evaluate(&(pw_php_call){php, call->builtin, call->arguments, 2});
  if (!common || common->kind != PW_PAGE_INTEGER) return NULL;
  double size = (double)pw_php_text_at(call, 0).size + pw_php_text_at(call, 1).size;
  pw_php_give_back(call, 2, pw_php_float(php, size ? (double)common->integer * 200 / size : 0));
  return common;
}

/* Only without ${...} and words in capitals, which may name settings and constants. */
static pw_php_value parse_settings(pw_php_call *call) {
  pw_php_text text = pw_php_text_at(call, 0);
  bool is_plain = text.bytes && !strstr(text.bytes, "${");
  for (const char *at = text.bytes; is_plain && (at = strchr(at, '=')); at++) {
    const char *value = at + 1 + strspn(at + 1, " \t");
    is_plain = strspn(value, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") < 2;
  }
  return is_plain ? pw_php_evaluate_copy(call) : NULL;
}

/* The tokens are slices of the code, and so keep its sources. */
static pw_php_value tokenize(pw_php_call *call) {
  enum { INLINE_HTML = 267 };
  pw_php *php = call->php;
  pw_php_value code = call->arguments[0] = pw_php_string_at(call, 0);
  pw_php_text text = pw_php_bytes(php, code);
  if (text.size && !memmem(text.bytes, text.size, "<?", 2)) {
    pw_php_value token = pw_php_array_of(
        php, (pw_php_value[]){pw_php_int(php, INLINE_HTML), code, pw_php_int(php, 1)}, 3);
    return pw_php_array_of(php, &token, 1);
  }
  pw_php_value tokens = pw_php_evaluate(call), traced = tokens;
  if (!tokens) return pw_php_opaque(call, code);
  size_t at = 0;
  for (pw_php_entry entry = {0};
       text.bytes && tokens->kind == PW_PAGE_ARRAY && pw_php_array_next(php, tokens, &entry);) {
    bool has_kind = entry.value->kind == PW_PAGE_ARRAY;
    size_t size =
        (has_kind ? pw_php_array_get(php, entry.value, pw_php_int(php, 1)) : entry.value)->size;
    if (at + size > text.size) break;
    pw_php_value slice = pw_php_slice(php, code, at, size);
    traced = pw_php_array_set(
        php, traced, entry.key,
        has_kind ? pw_php_array_set(php, entry.value, pw_php_int(php, 1), slice) : slice);
    at += size;
  }
  return traced;
}

#define COPIES(names, types, ...)                                                                  \
  { names, pw_php_evaluate_copy, types, 1, .split = 3, __VA_ARGS__ }
#define COMPUTES(names, types, ...)                                                                \
  { names, pw_php_evaluate, types, .split = 3, __VA_ARGS__ }

const pw_php_builtin pw_php_pure_builtins[] = {
    COPIES("stripcslashes", PW_TYPE_STRING,
           PW_PHP_SEMANTICS(.transfer = pw_php_taint_decode_slashes)),
    COPIES(
        "hebrev ucwords strrev str_rot13 quotemeta utf8_encode utf8_decode quoted_printable_encode "
        "quoted_printable_decode escapeshellarg escapeshellcmd",
        PW_TYPE_STRING),
    {"wordwrap chunk_split", pw_php_evaluate_inserting, PW_TYPE_STRING, 1, .split = 7},
    COPIES("strpbrk", PW_TYPE_STRING | PW_TYPE_FALSE,
           PW_PHP_SEMANTICS(.if_tested = pw_php_test_contains_any)),
    COPIES("str_getcsv array_count_values", PW_TYPE_ARRAY),
    COPIES("str_word_count", PW_TYPE_INT | PW_TYPE_ARRAY),
    COMPUTES("md5 sha1 crypt hash hash_hmac soundex metaphone base_convert decbin decoct long2ip",
             PW_TYPE_STRING, PW_PHP_CARRIES_NOTHING),
    COMPUTES("dechex", PW_TYPE_STRING,
             PW_PHP_SEMANTICS(.carriers = PW_PAGE_NO_ARGUMENT, .tags = PW_TAGS_NONE)),
    COMPUTES("base64_encode", PW_TYPE_STRING,
             PW_PHP_SEMANTICS(.transfer = pw_php_taint_encode_binary, .encodes = PW_CODEC_BASE64,
                              .tags = PW_TAGS_NONE)),
    COMPUTES("pack", PW_TYPE_STRING, PW_PHP_SEMANTICS(.transfer = pw_php_taint_decode_binary)),
    COMPUTES("convert_uuencode image_type_to_mime_type", PW_TYPE_STRING),
    COMPUTES("base64_decode", PW_TYPE_STRING | PW_TYPE_FALSE,
             PW_PHP_SEMANTICS(.transfer = pw_php_taint_decode_binary, .decodes = PW_CODEC_BASE64,
                              .invert = pw_php_invert_base64)),
    COMPUTES("hex2bin", PW_TYPE_STRING | PW_TYPE_FALSE,
             PW_PHP_SEMANTICS(.transfer = pw_php_taint_decode_binary,
                              .decodes = PW_CODEC_HEXADECIMAL,
                              .invert = pw_php_invert_hexadecimal)),
    COMPUTES("inet_pton", PW_TYPE_STRING | PW_TYPE_FALSE,
             PW_PHP_SEMANTICS(.if_tested = pw_php_test_harmless)),
    COMPUTES("inet_ntop", PW_TYPE_STRING | PW_TYPE_FALSE, PW_PHP_CARRIES_NOTHING),
    COMPUTES("convert_uudecode", PW_TYPE_STRING | PW_TYPE_FALSE,
             PW_PHP_SEMANTICS(.transfer = pw_php_taint_decode_binary)),
    COMPUTES("image_type_to_extension", PW_TYPE_STRING | PW_TYPE_FALSE),
    COMPUTES("crc32", PW_TYPE_INT, PW_PHP_CARRIES_NOTHING),
    COMPUTES("strnatcmp strnatcasecmp substr_compare levenshtein", PW_TYPE_INT),
    COMPUTES("ip2long", PW_TYPE_INT | PW_TYPE_FALSE,
             PW_PHP_SEMANTICS(.if_tested = pw_php_test_harmless)),
    COMPUTES("hexdec bindec octdec", PW_TYPE_NUMBER),
    COMPUTES("sqrt exp expm1 log log10 log1p sin cos tan asin acos atan atan2 sinh cosh tanh asinh "
             "acosh atanh pi fmod fdiv hypot deg2rad rad2deg",
             PW_TYPE_FLOAT),
    COMPUTES("checkdate", PW_TYPE_BOOL, PW_PHP_SEMANTICS(.if_tested = pw_php_test_harmless)),
    COMPUTES("is_nan is_finite is_infinite fnmatch", PW_TYPE_BOOL),
    COMPUTES("get_html_translation_table", PW_TYPE_ARRAY),
    COMPUTES("unpack", PW_TYPE_ARRAY | PW_TYPE_FALSE),
    COMPUTES("count_chars", PW_TYPE_ARRAY | PW_TYPE_STRING),
    {"token_get_all", tokenize, PW_TYPE_ARRAY, 1, .split = 1},
    COMPUTES("token_name", PW_TYPE_STRING),
    {"parse_url", part_or_parts,
     PW_TYPE_ARRAY | PW_TYPE_STRING | PW_TYPE_INT | PW_TYPE_NULL | PW_TYPE_FALSE, 1, .split = 3,
     .parameters = "url,component",
     PW_PHP_SEMANTICS(.carriers = PW_PAGE_ARGUMENT(0),
                      .traits = PW_TRAIT_TAKES_START | PW_TRAIT_PARSES_URL)},
    {"pathinfo", part_or_parts, PW_TYPE_ARRAY | PW_TYPE_STRING, 1, .split = 3,
     .parameters = "path,flags", PW_PHP_CARRIES(0)},
    {"filter_var", filter_var, PW_TYPE_DATA, 1, .split = 3, .parameters = "value,filter,options",
     PW_PHP_SEMANTICS(.carriers = PW_PAGE_ARGUMENT(0), .transfer = pw_php_taint_filter,
                      .if_tested = pw_php_test_filter,
                      .traits = PW_TRAIT_FILTERS | PW_TRAIT_KEEPS_PLAIN)},
    {"parse_str", parse_str, PW_TYPE_ARRAY, 1, 2, .split = 1,
     PW_PHP_SEMANTICS(.transfer = pw_php_taint_decode_url)},
    {"similar_text", similar_text, PW_TYPE_INT, 2, .by_reference = 4},
    {"parse_ini_string", parse_settings, PW_TYPE_ARRAY | PW_TYPE_FALSE, 1,
     .source = PW_SOURCE_ENVIRONMENT},
    {"sscanf", sscanf_values, PW_TYPE_ARRAY | PW_TYPE_INT | PW_TYPE_NULL, 2, .by_reference = 0xfc},
    {0}};
