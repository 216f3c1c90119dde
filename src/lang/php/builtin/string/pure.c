/* The functions without effects that real PHP computes for us. This table is the allow-list: none
 * of them reads a file or a setting, calls back, or makes an object. */
#include "lang/php/builtin/support/pieces.h"

/* Objects in the text would come to life in the helper, so it is told to make none. */
static pw_php_value unserialize(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value options = pw_php_array_set(php, pw_php_empty_array,
                                          pw_php_c_string(php, "allowed_classes"), pw_php_false);
  if (!pw_php_is_constant(call->arguments[0])) return pw_php_opaque(call, call->arguments[0]);
  return pw_php_evaluate_copy(
      &(pw_php_call){php, call->builtin, (pw_php_value[]){call->arguments[0], options}, 2});
}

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
  return pw_php_derive(call->php, call->builtin->name, call->arguments, call->count, types,
                       call->arguments[0]);
}

/* What a filter lets through has the type that it asks for. */
static pw_php_value filter_var(pw_php_call *call) {
  enum { VALIDATE_INT = 257, VALIDATE_BOOL, VALIDATE_FLOAT, CALLBACK = 1024 };
  int64_t filter = 0;
  if (!pw_php_integer_at(call, 1, &filter) || filter == CALLBACK)
    return pw_php_opaque(call, call->arguments[0]);
  pw_php_value result = pw_php_evaluate_copy(call);
  if (result->kind != PW_PAGE_UNKNOWN ||
      (call->count > 2 && call->arguments[2]->types & PW_TYPE_ARRAY))
    return result;
  unsigned types = filter == VALIDATE_INT     ? PW_TYPE_INT
                   : filter == VALIDATE_BOOL  ? PW_TYPE_BOOL
                   : filter == VALIDATE_FLOAT ? PW_TYPE_FLOAT
                                              : PW_TYPE_STRING;
  return pw_php_derive(call->php, "filter_var", call->arguments, call->count,
                       types | PW_TYPE_FALSE | (call->count > 2 ? PW_TYPE_NULL | PW_TYPE_ARRAY : 0),
                       types == PW_TYPE_STRING ? call->arguments[0] : NULL);
}

/* parse_str gives its result by reference, which the helper passes back as the result. */
static pw_php_value parse_str(pw_php_call *call) {
  pw_php_call alone = {call->php, call->builtin, call->arguments, 1};
  bool is_empty = pw_php_is_constant(call->arguments[0]) && !pw_php_text_at(call, 0).size;
  pw_php_give_back(call, 1, is_empty ? pw_php_empty_array : pw_php_evaluate_copy(&alone));
  return pw_php_null;
}

static pw_php_value sscanf_values(pw_php_call *call) {
  if (call->count == 2) return pw_php_evaluate_copy(call);
  return NULL;
}

#define COPIES(names, types)                                                                       \
  { names, pw_php_evaluate_copy, types, 1, .split = 3 }
#define COMPUTES(names, types)                                                                     \
  { names, pw_php_evaluate, types, .split = 3 }

const pw_php_builtin pw_php_pure_builtins[] = {
    COPIES("ucwords strrev str_rot13 addcslashes stripcslashes quotemeta "
           "utf8_encode utf8_decode quoted_printable_encode quoted_printable_decode "
           "escapeshellarg escapeshellcmd",
           PW_TYPE_STRING),
    {"wordwrap chunk_split", pw_php_evaluate_inserting, PW_TYPE_STRING, 1, .split = 7},
    COPIES("strpbrk", PW_TYPE_STRING | PW_TYPE_FALSE),
    COPIES("str_getcsv array_count_values", PW_TYPE_ARRAY),
    COPIES("str_word_count", PW_TYPE_INT | PW_TYPE_ARRAY),
    COMPUTES("md5 sha1 hash hash_hmac base64_encode pack soundex metaphone base_convert dechex "
             "decbin decoct long2ip convert_uuencode image_type_to_mime_type",
             PW_TYPE_STRING),
    COMPUTES("base64_decode hex2bin inet_pton inet_ntop convert_uudecode image_type_to_extension",
             PW_TYPE_STRING | PW_TYPE_FALSE),
    COMPUTES("crc32 strnatcmp strnatcasecmp substr_compare levenshtein", PW_TYPE_INT),
    COMPUTES("ip2long", PW_TYPE_INT | PW_TYPE_FALSE),
    COMPUTES("hexdec bindec octdec", PW_TYPE_NUMBER),
    COMPUTES("sqrt exp expm1 log log10 log1p sin cos tan asin acos atan atan2 sinh cosh tanh asinh "
             "acosh atanh pi fmod fdiv hypot deg2rad rad2deg",
             PW_TYPE_FLOAT),
    COMPUTES("is_nan is_finite is_infinite checkdate fnmatch", PW_TYPE_BOOL),
    COMPUTES("get_html_translation_table", PW_TYPE_ARRAY),
    COMPUTES("unpack", PW_TYPE_ARRAY | PW_TYPE_FALSE),
    COMPUTES("count_chars", PW_TYPE_ARRAY | PW_TYPE_STRING),
    {"serialize", pw_php_serialize, PW_TYPE_STRING, 1, .split = 1},
    {"unserialize", unserialize, PW_TYPE_ANY, 1, .split = 1},
    {"parse_url", part_or_parts,
     PW_TYPE_ARRAY | PW_TYPE_STRING | PW_TYPE_INT | PW_TYPE_NULL | PW_TYPE_FALSE, 1, .split = 3,
     .parameters = "url,component"},
    {"pathinfo", part_or_parts, PW_TYPE_ARRAY | PW_TYPE_STRING, 1, .split = 3,
     .parameters = "path,flags"},
    {"filter_var", filter_var, PW_TYPE_DATA, 1, .split = 3, .parameters = "value,filter,options"},
    {"parse_str", parse_str, PW_TYPE_ARRAY, 1, 2, .split = 1},
    {"sscanf", sscanf_values, PW_TYPE_ARRAY | PW_TYPE_INT | PW_TYPE_NULL, 2, .by_reference = 0xfc},
    {0}};
