/* What PHP's functions do to the characters of a value. */
#include "output/html/words.h"
#include "output/taint/operands.h"
#include "output/taint/taint.h"

#include <strings.h>

enum { ENT_SINGLE = 1, ENT_DOUBLE = 2, ENT_QUOTES = 3 };
enum {
  JSON_HEX_TAG = 1,
  JSON_HEX_AMP = 2,
  JSON_HEX_APOS = 4,
  JSON_HEX_QUOT = 8,
  JSON_UNESCAPED_SLASHES = 64
};
enum {
  FILTER_VALIDATE_INT = 257,
  FILTER_VALIDATE_BOOL = 258,
  FILTER_VALIDATE_FLOAT = 259,
  FILTER_VALIDATE_REGEXP = 272,
  FILTER_VALIDATE_URL = 273,
  FILTER_VALIDATE_EMAIL = 274,
  FILTER_VALIDATE_IP = 275,
  FILTER_VALIDATE_MAC = 276,
  FILTER_SANITIZE_STRING = 513,
  FILTER_SANITIZE_ENCODED = 514,
  FILTER_SANITIZE_SPECIAL_CHARS = 515,
  FILTER_SANITIZE_EMAIL = 517,
  FILTER_SANITIZE_URL = 518,
  FILTER_SANITIZE_NUMBER_INT = 519,
  FILTER_SANITIZE_NUMBER_FLOAT = 520,
  FILTER_SANITIZE_FULL_SPECIAL_CHARS = 522,
  FILTER_SANITIZE_ADD_SLASHES = 523
};

uint8_t pw_taint_carriers(const pw_page_node *unknown) {
  static const struct {
    const char *names;
    uint8_t carriers;
  } table[] = {
      {"md5 sha1 crc32 hash hash_hmac password_hash crypt dechex decbin decoct base_convert "
       "gettype get_debug_type soundex metaphone long2ip inet_ntop constant ini_get "
       "getenv realpath md5_file sha1_file file_get_contents file glob scandir array_search "
       "mb_detect_encoding openssl_encrypt",
       0},
      {"htmlspecialchars htmlentities substr mb_substr iconv_substr trim ltrim rtrim chop date "
       "gmdate "
       "strftime str_repeat strstr stristr strrchr strip_tags json_encode json_decode filter_var "
       "basename dirname pathinfo parse_url mb_convert_encoding mb_strtolower mb_strtoupper "
       "html_entity_decode array_slice array_filter array_diff array_intersect array_column "
       "array_diff_key array_intersect_key array_keys preg_quote addcslashes mb_strcut "
       "mb_convert_case strtok " PW_PAGE_TESTED,
       1},
      {"explode preg_split preg_match preg_match_all preg_grep mysqli_real_escape_string", 2},
      {"iconv", 4},
      {"mb_strimwidth", 9},
      {"number_format", 12},
      {"str_replace str_ireplace preg_replace preg_replace_callback ereg_replace", 6}};
  if (unknown->unknown.step == PW_STEP_ELEMENT || pw_page_is_byte(unknown)) return 1;
  for (size_t i = 0; i < PW_COUNT(table); i++)
    if (pw_value_is_call(unknown, table[i].names)) return table[i].carriers;
  return UINT8_MAX;
}

static void keep_only(pw_taint *taint, pw_charset letters) {
  taint->raw &= letters;
  taint->slashed &= letters;
  if (!(letters & pw_charset_single('&')) || !(letters & pw_charset_single(';')))
    taint->entities = 0;
}

static void to_entities(pw_taint *taint, pw_charset letters) {
  if (letters & pw_charset_single('&')) taint->entities = 0;
  taint->entities |= taint->raw & letters & ~pw_charset_single('&');
  taint->raw &= ~letters;
  taint->slashed &= ~letters;
}

static void add_slashes(pw_taint *taint, pw_charset letters) {
  taint->slashed |= taint->raw & letters;
  taint->raw &= ~letters;
}

static void escape_html(pw_taint *taint, int64_t flags) {
  to_entities(taint, pw_charset_of("<>&") | (flags & ENT_SINGLE ? pw_charset_single('\'') : 0) |
                         (flags & ENT_DOUBLE ? pw_charset_single('"') : 0));
}

static void encode_url(pw_taint *taint) {
  *taint = (pw_taint){.raw = taint->raw ? pw_charset_of("a..zA..Z0..9%+_.-") : 0};
}

static void encode_json(pw_taint *taint, int64_t flags) {
  pw_charset hidden = pw_charset_of("\n\r\t") | (flags & JSON_HEX_TAG ? pw_charset_of("<>") : 0) |
                      (flags & JSON_HEX_AMP ? pw_charset_single('&') : 0) |
                      (flags & JSON_HEX_APOS ? pw_charset_single('\'') : 0);
  taint->raw |= taint->slashed;
  taint->slashed = 0;
  if (!taint->raw) return;
  keep_only(taint, ~hidden);
  add_slashes(taint, pw_charset_of(flags & JSON_UNESCAPED_SLASHES ? "\\" : "\\/"));
  taint->raw |= pw_charset_single('"');
  taint->is_json = taint->has_fixed_start = true;
}

/* A decoder gives anything at all to one who can write its escape character. */
static void decode(pw_taint *taint, char escape) {
  if (taint->raw & pw_charset_single(escape))
    *taint = (pw_taint){PW_CHARSET_ALL, .has_fixed_start = taint->has_fixed_start};
}

/* A replacement's own tags are the author's; any other of its characters is now the attacker's. */
static pw_charset letters_given_by(const pw_page_constant *replacement) {
  bool is_markup = strchr(replacement->bytes, '<') && strchr(replacement->bytes, '>');
  return is_markup ? 0 : pw_charset_of(replacement->bytes);
}

static void replace_letters(pw_taint *taint, pw_charset letters, const pw_page_node *replacement) {
  pw_page_constant text;
  pw_page_constant_of(replacement, &text);
  bool echoes = false;
  for (const char *at = text.bytes; *at; at++)
    echoes |= (*at == '$' || *at == '\\') && ((at[1] >= '0' && at[1] <= '9') || at[1] == '{');
  if (text.bytes[0] == '\\' && text.size > 1 &&
      (echoes || letters & pw_charset_single(text.bytes[text.size - 1])))
    add_slashes(taint, letters);
  else if (text.bytes[0] == '&' && text.size > 2 && !echoes)
    to_entities(taint, letters);
  else if (!echoes && text.size == 1 && taint->raw & letters)
    keep_only(taint, ~letters), taint->raw |= letters_given_by(&text);
  else if (!echoes)
    keep_only(taint, ~letters | letters_given_by(&text));
}

static void replace_one(pw_taint *taint, const pw_page_node *search,
                        const pw_page_node *replacement, bool is_pattern) {
  pw_page_constant text, added;
  if (!pw_page_constant_of(search, &text)) return;
  if (is_pattern)
    replace_letters(taint, pw_regex_summarize(text.bytes, 0).singles, replacement);
  else if (text.size == 1)
    replace_letters(taint, pw_charset_single(text.bytes[0]), replacement);
  else if (text.bytes[0] == '&' && pw_page_constant_of(replacement, &added) && added.size == 1)
    taint->raw |= taint->entities & pw_charset_single(added.bytes[0]);
  else if (strcmp(text.bytes, "</") == 0)
    add_slashes(taint, pw_charset_single('/'));
  else if (strcmp(text.bytes, "--") == 0)
    replace_letters(taint, pw_charset_single('-'), replacement);
}

static void replace(const pw_taint_rules *rules, const pw_page_node *call, pw_taint *taint) {
  const pw_page_node *search = pw_page_argument(call, 0), *with = pw_page_argument(call, 1), *key,
                     *one;
  bool is_pattern = call->unknown.name[0] == 'p';
  if (is_pattern && pw_page_integer_argument(call, 3, -1) >= 0) return;
  if (search->kind != PW_PAGE_ARRAY) replace_one(taint, search, with, is_pattern);
  for (uint32_t i = 0;
       search->kind == PW_PAGE_ARRAY && (one = rules->language->member(search, i, &key)); i++)
    replace_one(taint, one,
                with->kind == PW_PAGE_ARRAY ? rules->language->member(with, i, &key) : with,
                is_pattern);
}

/* What a callback makes of each match is put among the rest of the subject. */
static void replace_by_callback(const pw_page_node *call, unsigned position, pw_taint *taint) {
  pw_page_constant text;
  const pw_page_node *inserted = pw_page_argument(call, 1);
  if (position == 2 && call->unknown.count == 3 &&
      pw_page_constant_of(pw_page_argument(call, 0), &text))
    keep_only(taint, ~pw_regex_summarize(text.bytes, 0).singles);
  if (position != 1 || !taint->raw) return;
  if (inserted->kind == PW_PAGE_CONCAT && pw_page_constant_of(inserted->concat.left, &text) &&
      strcmp(text.bytes, "\\") == 0)
    add_slashes(taint, PW_CHARSET_ALL);
  taint->raw |= pw_charset_of("a..z");
}

static void translate(const pw_taint_rules *rules, const pw_page_node *call, pw_taint *taint) {
  const pw_page_node *table = pw_page_argument(call, 1), *key, *value;
  pw_page_constant from, to;
  if (pw_page_constant_of(table, &from) && pw_page_constant_of(pw_page_argument(call, 2), &to)) {
    pw_charset taken = 0, given = 0;
    for (uint32_t i = 0; i < PW_MIN(from.size, to.size); i++) {
      taken |= pw_charset_single(from.bytes[i]);
      if (taint->raw & pw_charset_single(from.bytes[i])) given |= pw_charset_single(to.bytes[i]);
    }
    keep_only(taint, ~taken);
    taint->raw |= given;
  }
  for (uint32_t i = 0;
       table && table->kind == PW_PAGE_ARRAY && (value = rules->language->member(table, i, &key));
       i++)
    replace_one(taint, key, value, false);
}

pw_charset pw_taint_filter_letters(int64_t filter) {
  switch (filter) {
  case FILTER_VALIDATE_INT:
  case FILTER_VALIDATE_BOOL:
  case FILTER_VALIDATE_FLOAT:
  case FILTER_VALIDATE_IP:
  case FILTER_VALIDATE_MAC:
  case FILTER_SANITIZE_NUMBER_INT:
  case FILTER_SANITIZE_NUMBER_FLOAT: return 0;
  case FILTER_VALIDATE_URL:
  case FILTER_SANITIZE_URL:
  case FILTER_VALIDATE_EMAIL: return pw_charset_of("!..~"); /* a local part may be quoted */
  case FILTER_SANITIZE_EMAIL: return pw_charset_of("a..zA..Z0..9!#$%&'*+=?^_`{|}~@[].-");
  default: return PW_CHARSET_ALL;
  }
}

static void filter(pw_taint *taint, int64_t kind) {
  keep_only(taint, pw_taint_filter_letters(kind));
  if (kind == FILTER_SANITIZE_SPECIAL_CHARS || kind == FILTER_SANITIZE_FULL_SPECIAL_CHARS)
    escape_html(taint, ENT_QUOTES);
  if (kind == FILTER_SANITIZE_STRING)
    keep_only(taint, ~pw_charset_single('<')), to_entities(taint, pw_charset_of("'\""));
  if (kind == FILTER_SANITIZE_ENCODED) encode_url(taint);
  if (kind == FILTER_SANITIZE_ADD_SLASHES) add_slashes(taint, pw_charset_of("'\"\\"));
}

static bool apply_declared(const pw_taint_rules *rules, const char *name, pw_taint *taint) {
  bool is_declared = false;
  for (size_t i = 0; i < rules->policy->sanitizers.count; i++) {
    const pw_taint_sanitizer *sanitizer = &rules->policy->sanitizers.items[i];
    if (strcasecmp(sanitizer->name, name) != 0) continue;
    pw_taint_safety safety = sanitizer->safety;
    is_declared = true;
    if (safety == PW_TAINT_SAFE_EVERYWHERE) *taint = (pw_taint){0};
    if (safety == PW_TAINT_SAFE_IN_TEXT) escape_html(taint, 0);
    if (safety == PW_TAINT_SAFE_IN_HTML || safety == PW_TAINT_SAFE_IN_URL)
      escape_html(taint, ENT_QUOTES);
    if (safety == PW_TAINT_SAFE_IN_SCRIPT || safety == PW_TAINT_SAFE_IN_STYLE)
      keep_only(taint, ~pw_charset_of("<>&'\""));
    taint->is_safe_url |= safety == PW_TAINT_SAFE_IN_URL;
    taint->is_safe_script |= safety == PW_TAINT_SAFE_IN_SCRIPT;
    taint->is_safe_style |= safety == PW_TAINT_SAFE_IN_STYLE;
  }
  return is_declared;
}

static const pw_page_node *entry_of(const pw_taint_rules *rules, const pw_page_node *array,
                                    const char *name) {
  const pw_page_node *key, *value;
  pw_page_constant text;
  for (uint32_t i = 0;
       array && array->kind == PW_PAGE_ARRAY && (value = rules->language->member(array, i, &key));
       i++)
    if (pw_page_constant_of(key, &text) && strcmp(text.bytes, name) == 0) return value;
  return NULL;
}

static void filter_by_pattern(const pw_taint_rules *rules, const pw_page_node *call,
                              pw_taint *taint) {
  const pw_page_node *settings = entry_of(rules, pw_page_argument(call, 2), "options");
  pw_page_constant text;
  if (!pw_page_constant_of(entry_of(rules, settings, "regexp"), &text)) return;
  pw_regex_summary pattern = pw_regex_summarize(text.bytes, 0);
  if (pattern.is_whole) keep_only(taint, pattern.alphabet);
  taint->has_fixed_start |= pattern.fixes_start;
}

static void apply_encoder(const pw_page_node *call, pw_taint *taint) {
  pw_page_constant text;
  if (pw_value_is_call(call, "htmlspecialchars htmlentities")) {
    escape_html(taint, pw_page_integer_argument(call, 1, ENT_QUOTES));
  } else if (pw_value_is_call(call, "urlencode rawurlencode http_build_query")) {
    encode_url(taint);
  } else if (pw_value_is_call(call, "json_encode")) {
    encode_json(taint, pw_page_integer_argument(call, 1, 0));
  } else if (pw_value_is_call(call, "base64_encode bin2hex")) {
    *taint = (pw_taint){0};
  } else if (pw_value_is_call(call, "addslashes mysqli_real_escape_string mysql_real_escape_string "
                                    "->real_escape_string ->escape_string")) {
    add_slashes(taint, pw_charset_of("'\"\\"));
  } else if (pw_value_is_call(call, "addcslashes") &&
             pw_page_constant_of(pw_page_argument(call, 1), &text)) {
    add_slashes(taint, pw_charset_of(text.bytes));
  } else if (pw_value_is_call(call, "preg_quote")) {
    pw_page_constant_of(pw_page_argument(call, 1), &text);
    add_slashes(taint, pw_charset_of("\\+*?[^]$(){}=!<>|:-#.") | pw_charset_single(text.bytes[0]));
  } else if (pw_value_is_call(call, "strip_tags") && call->unknown.count == 1) {
    keep_only(taint, ~pw_charset_single('<'));
  } else if (pw_value_is_call(call, "preg_match") &&
             pw_page_constant_of(pw_page_argument(call, 0), &text)) {
    /* The third argument of a capture is its number. */
    keep_only(
        taint,
        pw_regex_summarize(text.bytes, (unsigned)pw_page_integer_argument(call, 2, 0)).alphabet);
  } else if (pw_value_is_call(call, "preg_split") && call->unknown.count == 2 &&
             pw_page_constant_of(pw_page_argument(call, 0), &text)) {
    keep_only(taint, ~pw_regex_summarize(text.bytes, 0).singles);
  } else if (pw_value_is_call(call, "basename")) {
    keep_only(taint, ~pw_charset_single('/'));
    taint->has_fixed_start = false;
  } else if (pw_value_is_call(call, "filter_var")) {
    filter(taint, pw_page_integer_argument(call, 1, 0));
  }
}

static void apply_decoder(const pw_page_node *call, pw_taint *taint) {
  if (pw_value_is_call(call, "html_entity_decode htmlspecialchars_decode")) {
    int64_t flags = pw_page_integer_argument(call, 1, ENT_QUOTES);
    pw_charset kept = (flags & ENT_SINGLE ? 0 : pw_charset_single('\'')) |
                      (flags & ENT_DOUBLE ? 0 : pw_charset_single('"'));
    kept &= ~taint->raw;
    decode(taint, '&');
    taint->raw |= taint->entities | (taint->entities ? pw_charset_single('&') : 0);
    taint->raw &= ~kept;
  } else if (pw_value_is_call(call, "urldecode rawurldecode parse_str")) {
    decode(taint, '%');
  } else if (pw_value_is_call(call, "stripslashes stripcslashes json_decode")) {
    if (!pw_value_is_call(call, "stripslashes")) decode(taint, '\\');
    taint->raw |= taint->slashed;
    taint->is_json = false;
  } else if (pw_value_is_call(
                 call, "base64_decode hex2bin convert_uudecode gzinflate gzuncompress pack")) {
    decode(taint, '1');
  } else if (pw_value_is_call(call, "substr mb_substr") &&
             pw_page_integer_argument(call, 1, -1) >= 0 &&
             (uint64_t)pw_page_integer_argument(call, 2, -1) <= PW_HARMLESS_SIZE) {
    *taint = (pw_taint){0};
  } else if (pw_value_is_call(call, "substr mb_substr strstr strrchr explode") &&
             pw_page_integer_argument(call, 1, 1) != 0) {
    taint->has_fixed_start = false;
  }
}

bool pw_taint_is_widening(const pw_page_node *unknown) {
  return unknown->unknown.step == PW_STEP_ANY_OF &&
         strcmp(unknown->unknown.name, PW_PAGE_ONE_OF) != 0;
}

bool pw_taint_undoes(const pw_page_node *decoder, const pw_page_node *encoder) {
  static const char *const pairs[][2] = {{"base64_decode", "base64_encode"},
                                         {"hex2bin", "bin2hex"},
                                         {"urldecode rawurldecode", "urlencode rawurlencode"},
                                         {"json_decode", "json_encode"}};
  for (size_t i = 0; i < PW_COUNT(pairs); i++)
    if (pw_value_is_call(decoder, pairs[i][0])) return pw_value_is_call(encoder, pairs[i][1]);
  return false;
}

bool pw_taint_apply(const pw_taint_rules *rules, const pw_page_node *unknown, unsigned position,
                    pw_taint *taint) {
  uint8_t step = unknown->unknown.step;

  if (step == PW_STEP_ANY_OF) return !pw_taint_is_widening(unknown);
  if (step != PW_STEP_CALL && step != PW_STEP_UNDEFINED) return true;
  if (apply_declared(rules, unknown->unknown.name, taint)) return true;
  if (pw_value_is_call(unknown, "str_replace str_ireplace preg_replace") && position == 2)
    replace(rules, unknown, taint);
  if (pw_value_is_call(unknown, "preg_replace_callback"))
    replace_by_callback(unknown, position, taint);
  if (pw_value_is_call(unknown, "filter_var") &&
      pw_page_integer_argument(unknown, 1, 0) == FILTER_VALIDATE_REGEXP)
    filter_by_pattern(rules, unknown, taint);
  if (pw_value_is_call(unknown, "strtr") && position == 0) translate(rules, unknown, taint);
  apply_encoder(unknown, taint);
  apply_decoder(unknown, taint);
  return step == PW_STEP_CALL;
}
