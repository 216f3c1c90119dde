#include "lang/php/builtin/system/extension.h"

#include "lang/php/builtin/support/names.h"
#include "lang/php/builtin/support/results.h"
#include "lang/php/builtin/system/families.h"
#include "lang/php/builtin/taint/escapes.h"

#include <string.h>

typedef struct extension {
  const char *name;
  const char *functions, *classes; /* as for pw_php_listed */
  pw_page_source source;
} extension;

static const char always_loaded[] =
    "core standard pcre spl date json hash reflection random ctype session filter";

/* Where one of these is missing, a library does the same work in PHP, which tells nothing new. */
static const char taken_by_libraries[] = "mbstring iconv";
static const char core_classes[] =
    "reflection* "
    "reflector spl* directoryiterator filesystemiterator globiterator "
    "recursivedirectoryiterator recursiveiteratoriterator recursivearrayiterator regexiterator "
    "recursiveregexiterator filteriterator callbackfilteriterator recursivefilteriterator "
    "limititerator appenditerator cachingiterator emptyiterator infiniteiterator multipleiterator "
    "weakmap weakreference fiber attribute returntypewillchange allowdynamicproperties "
    "libxmlerror phptoken parentiterator norewinditerator recursivecallbackfilteriterator "
    "recursivecachingiterator recursivetreeiterator sensitiveparameter hashcontext php_user_filter "
    "sessionhandler* sessionidinterface "
    "sessionupdatetimestamphandlerinterface __php_incomplete_class random\\*";

#define DATABASE PW_SOURCE_DATABASE
#define ENVIRONMENT PW_SOURCE_ENVIRONMENT

static const extension optional[] = {
    {"mysqli", "mysqli_*", "mysqli*", DATABASE},
    {"mysql", "mysql_*", "", DATABASE},
    {"pgsql", "pg_*", "pgsql\\*", DATABASE},
    {"sqlite3", "", "sqlite3*", DATABASE},
    {"sqlite", "sqlite_*", "sqlitedatabase", DATABASE},
    {"pdo", "pdo_drivers", "pdo pdostatement pdoexception", DATABASE},
    {"oci8", "oci_*", "", DATABASE},
    {"sqlsrv", "sqlsrv_*", "", DATABASE},
    {"mssql", "mssql_*", "", DATABASE},
    {"odbc", "odbc_*", "", DATABASE},
    {"interbase", "ibase_*", "", DATABASE},
    {"dba", "dba_*", "", DATABASE},
    {"ldap", "ldap_*", "ldap\\*", DATABASE},
    {"mongodb", "", "mongodb\\driver\\* mongodb\\bson\\*", DATABASE},
    {"redis", "", "redis redisexception", DATABASE},
    {"memcached", "", "memcached", DATABASE},
    {"memcache", "memcache_*", "memcache", DATABASE},
    {"apcu", "apcu_*", "", DATABASE},
    {"mbstring", "mb_*", "", PW_SOURCE_COMPUTED},
    {"iconv", "iconv iconv_*", "", PW_SOURCE_COMPUTED},
    {"intl",
     "normalizer_* idn_to_* grapheme_* transliterator_* numfmt_* datefmt_* collator_* "
     "intl_* msgfmt_* locale_*",
     "normalizer collator locale numberformatter messageformatter transliterator intl*",
     PW_SOURCE_COMPUTED},
    {"bcmath", "bcadd bcsub bcmul bcdiv bcmod bcpow bcpowmod bcsqrt bccomp bcscale", "",
     PW_SOURCE_COMPUTED},
    {"gmp", "gmp_*", "gmp", PW_SOURCE_COMPUTED},
    {"calendar",
     "cal_days_in_month cal_info cal_to_jd cal_from_jd easter_da* gregoriantojd jdto* unixtojd", "",
     PW_SOURCE_COMPUTED},
    {"gettext",
     "_ gettext ngettext dgettext dngettext dcgettext dcngettext textdomain bindtextdomain "
     "bind_textdomain_codeset",
     "", ENVIRONMENT},
    {"zlib",
     "gzopen gzclose gzread gzwrite gzputs gzgets gzeof gzfile gzseek gztell gzrewind gzencode "
     "gzdecode "
     "gzdeflate gzinflate gzcompress gzuncompress zlib_* deflate_init deflate_add inflate_init "
     "inflate_add",
     "", PW_SOURCE_FILE},
    {"bz2", "bzopen bzclose bzread bzwrite bzcompress bzdecompress", "", PW_SOURCE_FILE},
    {"zip", "", "ziparchive", PW_SOURCE_FILE},
    {"phar", "", "phar phardata pharexception", PW_SOURCE_FILE},
    {"fileinfo", "finfo_* mime_content_type", "finfo", PW_SOURCE_FILE},
    {"exif", "exif_*", "", PW_SOURCE_FILE},
    {"xml", "xml_parse* xml_set_* xml_get_* xml_error_string", "xmlparser", PW_SOURCE_FILE},
    {"simplexml", "simplexml_* dom_import_simplexml", "simplexml*", PW_SOURCE_FILE},
    {"dom", "",
     "domdocument* domelement domnode* domxpath domtext domattr domcomment domexception "
     "domimplementation",
     PW_SOURCE_FILE},
    {"xmlreader", "", "xmlreader", PW_SOURCE_FILE},
    {"xmlwriter", "xmlwriter_*", "xmlwriter", ENVIRONMENT},
    {"xsl", "", "xsltprocessor", PW_SOURCE_FILE},
    {"yaml", "yaml_parse* yaml_emit*", "", PW_SOURCE_FILE},
    {"gd",
     "gd_info imagecreate* imagecolor* imagecopy* imagefill* imagefont* imagettf* imagestring* "
     "imagesx imagesy "
     "imagedestroy imagetypes imagepng imagejpeg imagegif imagewebp imageavif imagerotate "
     "imageflip imagescale imagecrop "
     "imageline imagerectangle imagesetpixel imagealphablending imagesavealpha imageantialias "
     "imageinterlace "
     "imageistruecolor imagetruecolortopalette",
     "gdimage", ENVIRONMENT},
    {"imagick", "", "imagick*", ENVIRONMENT},
    {"curl", "curl_*", "curlfile curlhandle", ENVIRONMENT},
    {"openssl", "openssl_*", "openssl*", ENVIRONMENT},
    {"sodium", "sodium_*", "sodiumexception", ENVIRONMENT},
    {"mcrypt", "mcrypt_* mdecrypt_generic", "", ENVIRONMENT},
    {"mhash", "mhash*", "", ENVIRONMENT},
    {"sockets", "socket_*", "socket", ENVIRONMENT},
    {"shmop", "shmop_*", "shmop", ENVIRONMENT},
    {"sysvsem", "sem_get sem_acquire sem_release sem_remove", "sysvsemaphore", ENVIRONMENT},
    {"sysvshm", "shm_*", "sysvsharedmemory", ENVIRONMENT},
    {"ftp", "ftp_*", "", ENVIRONMENT},
    {"ssh2", "ssh2_*", "", ENVIRONMENT},
    {"imap", "imap_*", "", ENVIRONMENT},
    {"snmp",
     "snmpget snmpgetnext snmpwalk snmprealwalk snmpset snmp2_* snmp3_* snmp_set_* "
     "snmp_get_quick_print snmp_get_valueretrieval snmp_read_mib",
     "snmp", ENVIRONMENT},
    {"soap", "is_soap_fault", "soap*", ENVIRONMENT},
    {"posix", "posix_*", "", ENVIRONMENT},
    {"pcntl", "pcntl_*", "", ENVIRONMENT},
    {"readline", "readline readline_*", "", ENVIRONMENT},
    {"zend opcache", "opcache_*", "", ENVIRONMENT},
    {"xdebug", "xdebug_*", "", ENVIRONMENT},
    {"apache2handler", "apache_*", "", ENVIRONMENT},
    {"fpm", "fastcgi_finish_request", "", ENVIRONMENT},
    {"litespeed", "litespeed_finish_request", "", ENVIRONMENT}};

/* Functions that PHP 8.2 lacks, which are modelled for the sake of older or newer programs. */
static const char not_in_this_version[] = "each get_magic_quotes_gpc get_magic_quotes_runtime";

/* Those that hosts commonly take away, by disable_functions. */
static const char often_disabled[] =
    "mail exec system shell_exec passthru popen proc_open fsockopen";

static const extension *owner(const char *name, bool is_class) {
  for (size_t i = 0; i < PW_COUNT(optional); i++)
    if (pw_php_listed(is_class ? optional[i].classes : optional[i].functions, name))
      return &optional[i];
  return NULL;
}

static pw_php_condition is_loaded(pw_php *php, const char *name) {
  if (pw_php_listed(always_loaded, name)) return pw_php_always;
  if (pw_php_listed(taken_by_libraries, name) && pw_php_is_in_library(php)) return pw_php_always;
  pw_php_value argument = pw_php_c_string(php, name);
  return pw_php_truth(php,
                      pw_php_derive(php, "extension_loaded", &argument, 1, PW_TYPE_BOOL, NULL));
}

pw_php_condition pw_php_is_function_installed(pw_php *php, const char *name,
                                              const pw_php_builtin *row) {
  const extension *found = owner(name, false);
  pw_php_value argument = pw_php_c_string(php, name);
  if (pw_php_listed(often_disabled, name) && !pw_php_is_in_library(php))
    return pw_php_truth(php,
                        pw_php_derive(php, "function_exists", &argument, 1, PW_TYPE_BOOL, NULL));
  if (!found)
    return row && !pw_php_listed(not_in_this_version, name) ? pw_php_always : pw_php_never;
  pw_php_condition loaded = is_loaded(php, found->name);
  if (row->function || loaded == pw_php_always) return loaded;
  /* A prefix also fits names that the extension does not have. */
  return pw_php_and(
      php, loaded,
      pw_php_truth(php, pw_php_derive(php, "function_exists", &argument, 1, PW_TYPE_BOOL, NULL)));
}

pw_php_condition pw_php_is_class_installed(pw_php *php, const char *name) {
  const extension *found = owner(name, true);
  if (found) return is_loaded(php, found->name);
  return pw_php_listed(core_classes, name) ? pw_php_always : pw_php_never;
}

bool pw_php_is_database_class(const char *name) {
  const extension *found = owner(name, true);
  return found && found->source == DATABASE && !strstr(name, "exception");
}

const pw_php_builtin *pw_php_extension_row(const char *name) {
  static const pw_php_builtin rows[] = {
      [PW_SOURCE_COMPUTED] = {.types = PW_TYPE_DATA},
      [ENVIRONMENT] = {.types = PW_TYPE_ANY, .source = ENVIRONMENT},
      [PW_SOURCE_FILE] = {.types = PW_TYPE_ANY, .source = PW_SOURCE_FILE},
      [DATABASE] = {.types = PW_TYPE_ANY, .source = DATABASE}};
  if (strncmp(name, "->", 2) == 0) return &rows[DATABASE];
  const extension *found = owner(name, false);
  return found ? &rows[found->source] : NULL;
}

static pw_php_value extension_loaded(pw_php_call *call) {
  const char *name =
      pw_php_bytes(call->php, pw_php_delegate(call->php, "strtolower", call->arguments, 1)).bytes;
  return name ? pw_php_from_condition(call->php, is_loaded(call->php, name)) : NULL;
}

/* Escaping for a query keeps the text, so the result may hold its literals and its taint. */
static pw_php_value quotes(pw_php_call *call) {
  return pw_php_opaque(call, call->arguments[call->count - 1]);
}

#define ROW(names, types, references, origin)                                                      \
  { names, NULL, types, 0, references, .source = origin }

const pw_php_builtin pw_php_extension_builtins[] = {
    {"extension_loaded", extension_loaded, PW_TYPE_BOOL, 1, .split = 1},
    {"mysqli_real_escape_string mysqli_escape_string", quotes, PW_TYPE_STRING, .required = 1,
     PW_PHP_SEMANTICS(.carriers = PW_PAGE_ARGUMENT(1), .transfer = pw_php_taint_add_slashes)},
    {"mysql_real_escape_string ->real_escape_string ->escape_string", quotes, PW_TYPE_STRING,
     .required = 1, PW_PHP_SEMANTICS(.transfer = pw_php_taint_add_slashes)},
    {"pg_escape_string ->escapestring ->quote", quotes, PW_TYPE_STRING, .required = 1},
    ROW("mysqli_fetch_assoc mysqli_fetch_array mysqli_fetch_row mysqli_fetch_all mysql_fetch_assoc "
        "mysql_fetch_array mysql_fetch_row pg_fetch_assoc pg_fetch_array pg_fetch_row pg_fetch_all "
        "oci_fetch_assoc oci_fetch_row sqlsrv_fetch_array ldap_get_entries ldap_get_attributes "
        "ldap_get_values ldap_get_values_len",
        PW_TYPE_ARRAY | PW_TYPE_FALSE | PW_TYPE_NULL, 0, DATABASE),
    ROW("mysqli_num_rows mysqli_num_fields mysqli_affected_rows mysqli_insert_id mysqli_errno "
        "mysqli_connect_errno mysql_num_rows mysql_affected_rows mysql_insert_id mysql_errno "
        "pg_num_rows pg_num_fields pg_affected_rows ldap_errno ldap_count_entries ->rowcount "
        "->columncount ->lastinsertid ->lastinsertrowid ->changes ->numcolumns",
        PW_TYPE_INT, 0, DATABASE),
    ROW("mysqli_error mysqli_get_server_info mysql_error pg_last_error ldap_error ldap_err2str",
        PW_TYPE_STRING, 0, DATABASE),
    ROW("mysqli_stmt_bind_result", PW_TYPE_BOOL, 0xfe, DATABASE),
    ROW("->bind_result", PW_TYPE_BOOL, PW_PHP_EVERY_ARGUMENT, DATABASE),
    ROW("->bindcolumn", PW_TYPE_BOOL, 2, DATABASE),
    ROW("ldap_get_option", PW_TYPE_BOOL, 4, DATABASE),
    ROW("ldap_parse_result ldap_parse_reference", PW_TYPE_BOOL, 0xfc, DATABASE),
    ROW("apcu_fetch", PW_TYPE_ANY, 2, DATABASE),
    ROW("mb_strwidth", PW_TYPE_INT, 0, PW_SOURCE_COMPUTED),
    ROW("mb_parse_str", PW_TYPE_BOOL, 2, PW_SOURCE_COMPUTED),
    ROW("mb_ereg mb_eregi", PW_TYPE_BOOL, 4, PW_SOURCE_COMPUTED),
    ROW("xml_parse_into_struct", PW_TYPE_INT, 12, PW_SOURCE_FILE),
    ROW("openssl_sign openssl_public_encrypt openssl_private_encrypt openssl_public_decrypt "
        "openssl_private_decrypt openssl_pkey_export openssl_x509_export curl_multi_exec "
        "pcntl_waitpid socket_recv",
        PW_TYPE_INT | PW_TYPE_BOOL, 2, ENVIRONMENT),
    {"openssl_encrypt", NULL, PW_TYPE_ANY, .source = ENVIRONMENT, PW_PHP_CARRIES_NOTHING},
    ROW("openssl_random_pseudo_bytes", PW_TYPE_STRING, 2, ENVIRONMENT),
    ROW("socket_getsockname socket_getpeername", PW_TYPE_BOOL, 6, ENVIRONMENT),
    ROW("socket_recvfrom", PW_TYPE_INT | PW_TYPE_FALSE, 0x32, ENVIRONMENT),
    ROW("socket_select", PW_TYPE_INT | PW_TYPE_FALSE, 7, ENVIRONMENT),
    ROW("pcntl_wait", PW_TYPE_INT, 1, ENVIRONMENT),
    {0}};
