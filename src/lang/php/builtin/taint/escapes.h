/* The semantics of PHP's escapes and decoders: what each does to taint, and the input for which a
 * decoder gives a marker. The built-ins' rows say which function has which. */
#ifndef PW_LANG_PHP_BUILTIN_TAINT_ESCAPES_H
#define PW_LANG_PHP_BUILTIN_TAINT_ESCAPES_H

#include "page/semantics.h"

pw_page_transfer pw_php_taint_escape_html; /* with ENT_ flags */
pw_page_transfer pw_php_taint_encode_url;
pw_page_transfer pw_php_taint_encode_json;   /* with JSON_ flags */
pw_page_transfer pw_php_taint_encode_binary; /* to letters and digits */
pw_page_transfer pw_php_taint_add_slashes;
pw_page_transfer pw_php_taint_add_listed_slashes; /* before the characters of argument 1 */
pw_page_transfer pw_php_taint_quote_pattern;

pw_page_transfer pw_php_taint_decode_html;
pw_page_transfer pw_php_taint_decode_url;
pw_page_transfer pw_php_taint_decode_binary; /* from letters and digits to any bytes */
pw_page_transfer pw_php_taint_strip_slashes;
pw_page_transfer pw_php_taint_decode_slashes; /* which also reads escapes such as \x3c */

pw_page_inverse pw_php_invert_base64, pw_php_invert_hexadecimal, pw_php_invert_url,
    pw_php_invert_html, pw_php_invert_json;

#endif
