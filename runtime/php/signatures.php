<?php
// The parameters of built-in functions, one function to a line. scripts/php-signatures writes this.
namespace Pathwise\Signature;
function abs(int|float $num) {}
function acos(float $num) {}
function acosh(float $num) {}
function addcslashes(string $string, string $characters) {}
function addslashes(string $string) {}
function array_change_key_case(array $array, int $case = 0) {}
function array_chunk(array $array, int $length, bool $preserve_keys = false) {}
function array_column(array $array, string|int|null $column_key, string|int|null $index_key = null) {}
function array_combine(array $keys, array $values) {}
function array_count_values(array $array) {}
function array_diff(array $array, array ...$arrays) {}
function array_diff_assoc(array $array, array ...$arrays) {}
function array_diff_key(array $array, array ...$arrays) {}
function array_diff_uassoc(array $array, ...$rest) {}
function array_diff_ukey(array $array, ...$rest) {}
function array_fill(int $start_index, int $count, mixed $value) {}
function array_fill_keys(array $keys, mixed $value) {}
function array_filter(array $array, ?callable $callback = null, int $mode = 0) {}
function array_flip(array $array) {}
function array_intersect(array $array, array ...$arrays) {}
function array_intersect_assoc(array $array, array ...$arrays) {}
function array_intersect_key(array $array, array ...$arrays) {}
function array_intersect_uassoc(array $array, ...$rest) {}
function array_intersect_ukey(array $array, ...$rest) {}
function array_is_list(array $array) {}
function array_key_exists($key, array $array) {}
function array_key_first(array $array) {}
function array_key_last(array $array) {}
function array_keys(array $array, mixed $filter_value = UNKNOWN, bool $strict = false) {}
function array_map(?callable $callback, array $array, array ...$arrays) {}
function array_merge(array ...$arrays) {}
function array_merge_recursive(array ...$arrays) {}
function array_multisort(&$array, &...$rest) {}
function array_pad(array $array, int $length, mixed $value) {}
function array_pop(array &$array) {}
function array_product(array $array) {}
function array_push(array &$array, mixed ...$values) {}
function array_rand(array $array, int $num = 1) {}
function array_reduce(array $array, callable $callback, mixed $initial = null) {}
function array_replace(array $array, array ...$replacements) {}
function array_replace_recursive(array $array, array ...$replacements) {}
function array_reverse(array $array, bool $preserve_keys = false) {}
function array_search(mixed $needle, array $haystack, bool $strict = false) {}
function array_shift(array &$array) {}
function array_slice(array $array, int $offset, ?int $length = null, bool $preserve_keys = false) {}
function array_splice(array &$array, int $offset, ?int $length = null, mixed $replacement = []) {}
function array_sum(array $array) {}
function array_udiff(array $array, ...$rest) {}
function array_udiff_assoc(array $array, ...$rest) {}
function array_udiff_uassoc(array $array, ...$rest) {}
function array_uintersect(array $array, ...$rest) {}
function array_uintersect_assoc(array $array, ...$rest) {}
function array_uintersect_uassoc(array $array, ...$rest) {}
function array_unique(array $array, int $flags = 2) {}
function array_unshift(array &$array, mixed ...$values) {}
function array_values(array $array) {}
function array_walk(object|array &$array, callable $callback, mixed $arg = UNKNOWN) {}
function array_walk_recursive(object|array &$array, callable $callback, mixed $arg = UNKNOWN) {}
function arsort(array &$array, int $flags = 0) {}
function asin(float $num) {}
function asinh(float $num) {}
function asort(array &$array, int $flags = 0) {}
function assert_options(int $option, mixed $value = UNKNOWN) {}
function atan(float $num) {}
function atan2(float $y, float $x) {}
function atanh(float $num) {}
function base64_decode(string $string, bool $strict = false) {}
function base64_encode(string $string) {}
function base_convert(string $num, int $from_base, int $to_base) {}
function basename(string $path, string $suffix = "") {}
function bin2hex(string $string) {}
function bindec(string $binary_string) {}
function boolval(mixed $value) {}
function call_user_func(callable $callback, mixed ...$args) {}
function call_user_func_array(callable $callback, array $args) {}
function ceil(int|float $num) {}
function chdir(string $directory) {}
function checkdate(int $month, int $day, int $year) {}
function checkdnsrr(string $hostname, string $type = "MX") {}
function chgrp(string $filename, string|int $group) {}
function chmod(string $filename, int $permissions) {}
function chop(string $string, string $characters = " \n\r\t\x0b\x00") {}
function chown(string $filename, string|int $user) {}
function chr(int $codepoint) {}
function chroot(string $directory) {}
function chunk_split(string $string, int $length = 76, string $separator = "\r\n") {}
function class_alias(string $class, string $alias, bool $autoload = true) {}
function class_exists(string $class, bool $autoload = true) {}
function class_implements($object_or_class, bool $autoload = true) {}
function class_parents($object_or_class, bool $autoload = true) {}
function class_uses($object_or_class, bool $autoload = true) {}
function clearstatcache(bool $clear_realpath_cache = false, string $filename = "") {}
function cli_set_process_title(string $title) {}
function closedir($dir_handle = null) {}
function compact($var_name, ...$var_names) {}
function constant(string $name) {}
function convert_uudecode(string $string) {}
function convert_uuencode(string $string) {}
function copy(string $from, string $to, $context = null) {}
function cos(float $num) {}
function cosh(float $num) {}
function count(\Countable|array $value, int $mode = 0) {}
function count_chars(string $string, int $mode = 0) {}
function crc32(string $string) {}
function crypt(string $string, string $salt) {}
function ctype_alnum(mixed $text) {}
function ctype_alpha(mixed $text) {}
function ctype_cntrl(mixed $text) {}
function ctype_digit(mixed $text) {}
function ctype_graph(mixed $text) {}
function ctype_lower(mixed $text) {}
function ctype_print(mixed $text) {}
function ctype_punct(mixed $text) {}
function ctype_space(mixed $text) {}
function ctype_upper(mixed $text) {}
function ctype_xdigit(mixed $text) {}
function current(object|array $array) {}
function date(string $format, ?int $timestamp = null) {}
function date_add(\DateTime $object, \DateInterval $interval) {}
function date_create(string $datetime = "now", ?\DateTimeZone $timezone = null) {}
function date_create_from_format(string $format, string $datetime, ?\DateTimeZone $timezone = null) {}
function date_create_immutable(string $datetime = "now", ?\DateTimeZone $timezone = null) {}
function date_create_immutable_from_format(string $format, string $datetime, ?\DateTimeZone $timezone = null) {}
function date_date_set(\DateTime $object, int $year, int $month, int $day) {}
function date_default_timezone_set(string $timezoneId) {}
function date_diff(\DateTimeInterface $baseObject, \DateTimeInterface $targetObject, bool $absolute = false) {}
function date_format(\DateTimeInterface $object, string $format) {}
function date_interval_create_from_date_string(string $datetime) {}
function date_interval_format(\DateInterval $object, string $format) {}
function date_isodate_set(\DateTime $object, int $year, int $week, int $dayOfWeek = 1) {}
function date_modify(\DateTime $object, string $modifier) {}
function date_offset_get(\DateTimeInterface $object) {}
function date_parse(string $datetime) {}
function date_parse_from_format(string $format, string $datetime) {}
function date_sub(\DateTime $object, \DateInterval $interval) {}
function date_sun_info(int $timestamp, float $latitude, float $longitude) {}
function date_sunrise(int $timestamp, int $returnFormat = 1, ?float $latitude = null, ?float $longitude = null, ?float $zenith = null, ?float $utcOffset = null) {}
function date_sunset(int $timestamp, int $returnFormat = 1, ?float $latitude = null, ?float $longitude = null, ?float $zenith = null, ?float $utcOffset = null) {}
function date_time_set(\DateTime $object, int $hour, int $minute, int $second = 0, int $microsecond = 0) {}
function date_timestamp_get(\DateTimeInterface $object) {}
function date_timestamp_set(\DateTime $object, int $timestamp) {}
function date_timezone_get(\DateTimeInterface $object) {}
function date_timezone_set(\DateTime $object, \DateTimeZone $timezone) {}
function debug_backtrace(int $options = 1, int $limit = 0) {}
function debug_print_backtrace(int $options = 0, int $limit = 0) {}
function debug_zval_dump(mixed $value, mixed ...$values) {}
function decbin(int $num) {}
function dechex(int $num) {}
function decoct(int $num) {}
function define(string $constant_name, mixed $value, bool $case_insensitive = false) {}
function defined(string $constant_name) {}
function deg2rad(float $num) {}
function dir(string $directory, $context = null) {}
function dirname(string $path, int $levels = 1) {}
function disk_free_space(string $directory) {}
function disk_total_space(string $directory) {}
function diskfreespace(string $directory) {}
function dl(string $extension_filename) {}
function dns_check_record(string $hostname, string $type = "MX") {}
function dns_get_mx(string $hostname, &$hosts, &$weights = null) {}
function dns_get_record(string $hostname, int $type = 268435456, &$authoritative_name_servers = null, &$additional_records = null, bool $raw = false) {}
function doubleval(mixed $value) {}
function end(object|array &$array) {}
function enum_exists(string $enum, bool $autoload = true) {}
function error_log(string $message, int $message_type = 0, ?string $destination = null, ?string $additional_headers = null) {}
function error_reporting(?int $error_level = null) {}
function escapeshellarg(string $arg) {}
function escapeshellcmd(string $command) {}
function exec(string $command, &$output = null, &$result_code = null) {}
function exp(float $num) {}
function explode(string $separator, string $string, int $limit = 9223372036854775807) {}
function expm1(float $num) {}
function extension_loaded(string $extension) {}
function extract(array &$array, int $flags = 0, string $prefix = "") {}
function fclose($stream) {}
function fdatasync($stream) {}
function fdiv(float $num1, float $num2) {}
function feof($stream) {}
function fflush($stream) {}
function fgetc($stream) {}
function fgetcsv($stream, ?int $length = null, string $separator = ",", string $enclosure = "\"", string $escape = "\\") {}
function fgets($stream, ?int $length = null) {}
function file(string $filename, int $flags = 0, $context = null) {}
function file_exists(string $filename) {}
function file_get_contents(string $filename, bool $use_include_path = false, $context = null, int $offset = 0, ?int $length = null) {}
function file_put_contents(string $filename, mixed $data, int $flags = 0, $context = null) {}
function fileatime(string $filename) {}
function filectime(string $filename) {}
function filegroup(string $filename) {}
function fileinode(string $filename) {}
function filemtime(string $filename) {}
function fileowner(string $filename) {}
function fileperms(string $filename) {}
function filesize(string $filename) {}
function filetype(string $filename) {}
function floatval(mixed $value) {}
function flock($stream, int $operation, &$would_block = null) {}
function floor(int|float $num) {}
function fmod(float $num1, float $num2) {}
function fnmatch(string $pattern, string $filename, int $flags = 0) {}
function fopen(string $filename, string $mode, bool $use_include_path = false, $context = null) {}
function forward_static_call(callable $callback, mixed ...$args) {}
function forward_static_call_array(callable $callback, array $args) {}
function fpassthru($stream) {}
function fprintf($stream, string $format, mixed ...$values) {}
function fputcsv($stream, array $fields, string $separator = ",", string $enclosure = "\"", string $escape = "\\", string $eol = "\n") {}
function fputs($stream, string $data, ?int $length = null) {}
function fread($stream, int $length) {}
function fscanf($stream, string $format, mixed &...$vars) {}
function fseek($stream, int $offset, int $whence = 0) {}
function fsockopen(string $hostname, int $port = -1, &$error_code = null, &$error_message = null, ?float $timeout = null) {}
function fstat($stream) {}
function fsync($stream) {}
function ftell($stream) {}
function ftok(string $filename, string $project_id) {}
function ftruncate($stream, int $size) {}
function func_get_arg(int $position) {}
function function_exists(string $function) {}
function fwrite($stream, string $data, ?int $length = null) {}
function get_browser(?string $user_agent = null, bool $return_array = false) {}
function get_cfg_var(string $option) {}
function get_class(object $object = UNKNOWN) {}
function get_class_methods(object|string $object_or_class) {}
function get_class_vars(string $class) {}
function get_debug_type(mixed $value) {}
function get_defined_constants(bool $categorize = false) {}
function get_defined_functions(bool $exclude_disabled = true) {}
function get_extension_funcs(string $extension) {}
function get_headers(string $url, bool $associative = false, $context = null) {}
function get_html_translation_table(int $table = 0, int $flags = 11, string $encoding = "UTF-8") {}
function get_loaded_extensions(bool $zend_extensions = false) {}
function get_mangled_object_vars(object $object) {}
function get_meta_tags(string $filename, bool $use_include_path = false) {}
function get_object_vars(object $object) {}
function get_parent_class(object|string $object_or_class = UNKNOWN) {}
function get_resource_id($resource) {}
function get_resource_type($resource) {}
function get_resources(?string $type = null) {}
function getdate(?int $timestamp = null) {}
function getenv(?string $name = null, bool $local_only = false) {}
function gethostbyaddr(string $ip) {}
function gethostbyname(string $hostname) {}
function gethostbynamel(string $hostname) {}
function getimagesize(string $filename, &$image_info = null) {}
function getimagesizefromstring(string $string, &$image_info = null) {}
function getmxrr(string $hostname, &$hosts, &$weights = null) {}
function getopt(string $short_options, array $long_options = [], &$rest_index = null) {}
function getprotobyname(string $protocol) {}
function getprotobynumber(int $protocol) {}
function getrusage(int $mode = 0) {}
function getservbyname(string $service, string $protocol) {}
function getservbyport(int $port, string $protocol) {}
function gettimeofday(bool $as_float = false) {}
function gettype(mixed $value) {}
function glob(string $pattern, int $flags = 0) {}
function gmdate(string $format, ?int $timestamp = null) {}
function gmmktime(int $hour, ?int $minute = null, ?int $second = null, ?int $month = null, ?int $day = null, ?int $year = null) {}
function gmstrftime(string $format, ?int $timestamp = null) {}
function hash(string $algo, string $data, bool $binary = false, array $options = []) {}
function hash_copy(\HashContext $context) {}
function hash_equals(string $known_string, string $user_string) {}
function hash_file(string $algo, string $filename, bool $binary = false, array $options = []) {}
function hash_final(\HashContext $context, bool $binary = false) {}
function hash_hkdf(string $algo, string $key, int $length = 0, string $info = "", string $salt = "") {}
function hash_hmac(string $algo, string $data, string $key, bool $binary = false) {}
function hash_hmac_file(string $algo, string $filename, string $key, bool $binary = false) {}
function hash_init(string $algo, int $flags = 0, string $key = "", array $options = []) {}
function hash_pbkdf2(string $algo, string $password, string $salt, int $iterations, int $length = 0, bool $binary = false, array $options = []) {}
function hash_update(\HashContext $context, string $data) {}
function hash_update_file(\HashContext $context, string $filename, $stream_context = null) {}
function hash_update_stream(\HashContext $context, $stream, int $length = -1) {}
function header(string $header, bool $replace = true, int $response_code = 0) {}
function header_register_callback(callable $callback) {}
function header_remove(?string $name = null) {}
function headers_sent(&$filename = null, &$line = null) {}
function hebrev(string $string, int $max_chars_per_line = 0) {}
function hex2bin(string $string) {}
function hexdec(string $hex_string) {}
function highlight_file(string $filename, bool $return = false) {}
function highlight_string(string $string, bool $return = false) {}
function hrtime(bool $as_number = false) {}
function html_entity_decode(string $string, int $flags = 11, ?string $encoding = null) {}
function htmlentities(string $string, int $flags = 11, ?string $encoding = null, bool $double_encode = true) {}
function htmlspecialchars(string $string, int $flags = 11, ?string $encoding = null, bool $double_encode = true) {}
function htmlspecialchars_decode(string $string, int $flags = 11) {}
function http_build_query(object|array $data, string $numeric_prefix = "", ?string $arg_separator = null, int $encoding_type = 1) {}
function http_response_code(int $response_code = 0) {}
function hypot(float $x, float $y) {}
function idate(string $format, ?int $timestamp = null) {}
function ignore_user_abort(?bool $enable = null) {}
function image_type_to_extension(int $image_type, bool $include_dot = true) {}
function image_type_to_mime_type(int $image_type) {}
function implode(array|string $separator, ?array $array = null) {}
function in_array(mixed $needle, array $haystack, bool $strict = false) {}
function inet_ntop(string $ip) {}
function inet_pton(string $ip) {}
function ini_alter(string $option, string|int|float|bool|null $value) {}
function ini_get(string $option) {}
function ini_get_all(?string $extension = null, bool $details = true) {}
function ini_parse_quantity(string $shorthand) {}
function ini_restore(string $option) {}
function ini_set(string $option, string|int|float|bool|null $value) {}
function intdiv(int $num1, int $num2) {}
function interface_exists(string $interface, bool $autoload = true) {}
function intval(mixed $value, int $base = 10) {}
function ip2long(string $ip) {}
function iptcembed(string $iptc_data, string $filename, int $spool = 0) {}
function iptcparse(string $iptc_block) {}
function is_a(mixed $object_or_class, string $class, bool $allow_string = false) {}
function is_array(mixed $value) {}
function is_bool(mixed $value) {}
function is_callable(mixed $value, bool $syntax_only = false, &$callable_name = null) {}
function is_countable(mixed $value) {}
function is_dir(string $filename) {}
function is_double(mixed $value) {}
function is_executable(string $filename) {}
function is_file(string $filename) {}
function is_finite(float $num) {}
function is_float(mixed $value) {}
function is_infinite(float $num) {}
function is_int(mixed $value) {}
function is_integer(mixed $value) {}
function is_iterable(mixed $value) {}
function is_link(string $filename) {}
function is_long(mixed $value) {}
function is_nan(float $num) {}
function is_null(mixed $value) {}
function is_numeric(mixed $value) {}
function is_object(mixed $value) {}
function is_readable(string $filename) {}
function is_resource(mixed $value) {}
function is_scalar(mixed $value) {}
function is_string(mixed $value) {}
function is_subclass_of(mixed $object_or_class, string $class, bool $allow_string = true) {}
function is_uploaded_file(string $filename) {}
function is_writable(string $filename) {}
function is_writeable(string $filename) {}
function iterator_apply(\Traversable $iterator, callable $callback, ?array $args = null) {}
function iterator_count(\Traversable|array $iterator) {}
function iterator_to_array(\Traversable|array $iterator, bool $preserve_keys = true) {}
function join(array|string $separator, ?array $array = null) {}
function json_decode(string $json, ?bool $associative = null, int $depth = 512, int $flags = 0) {}
function json_encode(mixed $value, int $flags = 0, int $depth = 512) {}
function key(object|array $array) {}
function key_exists($key, array $array) {}
function krsort(array &$array, int $flags = 0) {}
function ksort(array &$array, int $flags = 0) {}
function lcfirst(string $string) {}
function lchgrp(string $filename, string|int $group) {}
function lchown(string $filename, string|int $user) {}
function levenshtein(string $string1, string $string2, int $insertion_cost = 1, int $replacement_cost = 1, int $deletion_cost = 1) {}
function link(string $target, string $link) {}
function linkinfo(string $path) {}
function localtime(?int $timestamp = null, bool $associative = false) {}
function log(float $num, float $base = 2.718281828459045) {}
function log10(float $num) {}
function log1p(float $num) {}
function long2ip(int $ip) {}
function lstat(string $filename) {}
function ltrim(string $string, string $characters = " \n\r\t\x0b\x00") {}
function mail(string $to, string $subject, string $message, array|string $additional_headers = [], string $additional_params = "") {}
function max(mixed $value, mixed ...$values) {}
function md5(string $string, bool $binary = false) {}
function md5_file(string $filename, bool $binary = false) {}
function memory_get_peak_usage(bool $real_usage = false) {}
function memory_get_usage(bool $real_usage = false) {}
function metaphone(string $string, int $max_phonemes = 0) {}
function method_exists($object_or_class, string $method) {}
function mhash(int $algo, string $data, ?string $key = null) {}
function mhash_get_block_size(int $algo) {}
function mhash_get_hash_name(int $algo) {}
function mhash_keygen_s2k(int $algo, string $password, string $salt, int $length) {}
function microtime(bool $as_float = false) {}
function min(mixed $value, mixed ...$values) {}
function mkdir(string $directory, int $permissions = 511, bool $recursive = false, $context = null) {}
function mktime(int $hour, ?int $minute = null, ?int $second = null, ?int $month = null, ?int $day = null, ?int $year = null) {}
function move_uploaded_file(string $from, string $to) {}
function natcasesort(array &$array) {}
function natsort(array &$array) {}
function next(object|array &$array) {}
function nl2br(string $string, bool $use_xhtml = true) {}
function nl_langinfo(int $item) {}
function number_format(float $num, int $decimals = 0, ?string $decimal_separator = ".", ?string $thousands_separator = ",") {}
function ob_get_status(bool $full_status = false) {}
function ob_implicit_flush(bool $enable = true) {}
function ob_start($callback = null, int $chunk_size = 0, int $flags = 112) {}
function octdec(string $octal_string) {}
function opendir(string $directory, $context = null) {}
function openlog(string $prefix, int $flags, int $facility) {}
function ord(string $character) {}
function output_add_rewrite_var(string $name, string $value) {}
function pack(string $format, mixed ...$values) {}
function parse_ini_file(string $filename, bool $process_sections = false, int $scanner_mode = 0) {}
function parse_ini_string(string $ini_string, bool $process_sections = false, int $scanner_mode = 0) {}
function parse_str(string $string, &$result) {}
function parse_url(string $url, int $component = -1) {}
function passthru(string $command, &$result_code = null) {}
function password_get_info(string $hash) {}
function password_hash(string $password, string|int|null $algo, array $options = []) {}
function password_needs_rehash(string $hash, string|int|null $algo, array $options = []) {}
function password_verify(string $password, string $hash) {}
function pathinfo(string $path, int $flags = 15) {}
function pclose($handle) {}
function pfsockopen(string $hostname, int $port = -1, &$error_code = null, &$error_message = null, ?float $timeout = null) {}
function php_strip_whitespace(string $filename) {}
function php_uname(string $mode = "a") {}
function phpcredits(int $flags = 4294967295) {}
function phpinfo(int $flags = 4294967295) {}
function phpversion(?string $extension = null) {}
function popen(string $command, string $mode) {}
function pos(object|array $array) {}
function pow(mixed $num, mixed $exponent) {}
function preg_filter(array|string $pattern, array|string $replacement, array|string $subject, int $limit = -1, &$count = null) {}
function preg_grep(string $pattern, array $array, int $flags = 0) {}
function preg_match(string $pattern, string $subject, &$matches = null, int $flags = 0, int $offset = 0) {}
function preg_match_all(string $pattern, string $subject, &$matches = null, int $flags = 0, int $offset = 0) {}
function preg_quote(string $str, ?string $delimiter = null) {}
function preg_replace(array|string $pattern, array|string $replacement, array|string $subject, int $limit = -1, &$count = null) {}
function preg_replace_callback(array|string $pattern, callable $callback, array|string $subject, int $limit = -1, &$count = null, int $flags = 0) {}
function preg_replace_callback_array(array $pattern, array|string $subject, int $limit = -1, &$count = null, int $flags = 0) {}
function preg_split(string $pattern, string $subject, int $limit = -1, int $flags = 0) {}
function prev(object|array &$array) {}
function print_r(mixed $value, bool $return = false) {}
function printf(string $format, mixed ...$values) {}
function proc_close($process) {}
function proc_get_status($process) {}
function proc_nice(int $priority) {}
function proc_open(array|string $command, array $descriptor_spec, &$pipes, ?string $cwd = null, ?array $env_vars = null, ?array $options = null) {}
function proc_terminate($process, int $signal = 15) {}
function property_exists($object_or_class, string $property) {}
function putenv(string $assignment) {}
function quoted_printable_decode(string $string) {}
function quoted_printable_encode(string $string) {}
function quotemeta(string $string) {}
function rad2deg(float $num) {}
function range($start, $end, int|float $step = 1) {}
function rawurldecode(string $string) {}
function rawurlencode(string $string) {}
function readdir($dir_handle = null) {}
function readfile(string $filename, bool $use_include_path = false, $context = null) {}
function readlink(string $path) {}
function realpath(string $path) {}
function register_shutdown_function(callable $callback, mixed ...$args) {}
function register_tick_function(callable $callback, mixed ...$args) {}
function rename(string $from, string $to, $context = null) {}
function reset(object|array &$array) {}
function rewind($stream) {}
function rewinddir($dir_handle = null) {}
function rmdir(string $directory, $context = null) {}
function round(int|float $num, int $precision = 0, int $mode = 1) {}
function rsort(array &$array, int $flags = 0) {}
function rtrim(string $string, string $characters = " \n\r\t\x0b\x00") {}
function scandir(string $directory, int $sorting_order = 0, $context = null) {}
function serialize(mixed $value) {}
function set_error_handler(?callable $callback, int $error_levels = 32767) {}
function set_exception_handler(?callable $callback) {}
function set_file_buffer($stream, int $size) {}
function set_include_path(string $include_path) {}
function set_time_limit(int $seconds) {}
function setcookie(string $name, string $value = "", array|int $expires_or_options = 0, string $path = "", string $domain = "", bool $secure = false, bool $httponly = false) {}
function setlocale(int $category, $locales, ...$rest) {}
function setrawcookie(string $name, string $value = "", array|int $expires_or_options = 0, string $path = "", string $domain = "", bool $secure = false, bool $httponly = false) {}
function settype(mixed &$var, string $type) {}
function sha1(string $string, bool $binary = false) {}
function sha1_file(string $filename, bool $binary = false) {}
function shell_exec(string $command) {}
function show_source(string $filename, bool $return = false) {}
function shuffle(array &$array) {}
function similar_text(string $string1, string $string2, &$percent = null) {}
function sin(float $num) {}
function sinh(float $num) {}
function sizeof(\Countable|array $value, int $mode = 0) {}
function sleep(int $seconds) {}
function socket_get_status($stream) {}
function socket_set_blocking($stream, bool $enable) {}
function socket_set_timeout($stream, int $seconds, int $microseconds = 0) {}
function sort(array &$array, int $flags = 0) {}
function soundex(string $string) {}
function spl_autoload(string $class, ?string $file_extensions = null) {}
function spl_autoload_call(string $class) {}
function spl_autoload_extensions(?string $file_extensions = null) {}
function spl_autoload_register(?callable $callback = null, bool $throw = true, bool $prepend = false) {}
function spl_autoload_unregister(callable $callback) {}
function spl_object_hash(object $object) {}
function spl_object_id(object $object) {}
function sprintf(string $format, mixed ...$values) {}
function sqrt(float $num) {}
function sscanf(string $string, string $format, mixed &...$vars) {}
function stat(string $filename) {}
function str_contains(string $haystack, string $needle) {}
function str_ends_with(string $haystack, string $needle) {}
function str_getcsv(string $string, string $separator = ",", string $enclosure = "\"", string $escape = "\\") {}
function str_ireplace(array|string $search, array|string $replace, array|string $subject, &$count = null) {}
function str_pad(string $string, int $length, string $pad_string = " ", int $pad_type = 1) {}
function str_repeat(string $string, int $times) {}
function str_replace(array|string $search, array|string $replace, array|string $subject, &$count = null) {}
function str_rot13(string $string) {}
function str_shuffle(string $string) {}
function str_split(string $string, int $length = 1) {}
function str_starts_with(string $haystack, string $needle) {}
function str_word_count(string $string, int $format = 0, ?string $characters = null) {}
function strcasecmp(string $string1, string $string2) {}
function strchr(string $haystack, string $needle, bool $before_needle = false) {}
function strcmp(string $string1, string $string2) {}
function strcoll(string $string1, string $string2) {}
function strcspn(string $string, string $characters, int $offset = 0, ?int $length = null) {}
function stream_bucket_append($brigade, object $bucket) {}
function stream_bucket_make_writeable($brigade) {}
function stream_bucket_new($stream, string $buffer) {}
function stream_bucket_prepend($brigade, object $bucket) {}
function stream_context_create(?array $options = null, ?array $params = null) {}
function stream_context_get_default(?array $options = null) {}
function stream_context_get_options($stream_or_context) {}
function stream_context_get_params($context) {}
function stream_context_set_default(array $options) {}
function stream_context_set_option($context, array|string $wrapper_or_options, ?string $option_name = null, mixed $value = UNKNOWN) {}
function stream_context_set_params($context, array $params) {}
function stream_copy_to_stream($from, $to, ?int $length = null, int $offset = 0) {}
function stream_filter_append($stream, string $filter_name, int $mode = 0, mixed $params = UNKNOWN) {}
function stream_filter_prepend($stream, string $filter_name, int $mode = 0, mixed $params = UNKNOWN) {}
function stream_filter_register(string $filter_name, string $class) {}
function stream_filter_remove($stream_filter) {}
function stream_get_contents($stream, ?int $length = null, int $offset = -1) {}
function stream_get_line($stream, int $length, string $ending = "") {}
function stream_get_meta_data($stream) {}
function stream_is_local($stream) {}
function stream_isatty($stream) {}
function stream_register_wrapper(string $protocol, string $class, int $flags = 0) {}
function stream_resolve_include_path(string $filename) {}
function stream_select(?array &$read, ?array &$write, ?array &$except, ?int $seconds, ?int $microseconds = null) {}
function stream_set_blocking($stream, bool $enable) {}
function stream_set_chunk_size($stream, int $size) {}
function stream_set_read_buffer($stream, int $size) {}
function stream_set_timeout($stream, int $seconds, int $microseconds = 0) {}
function stream_set_write_buffer($stream, int $size) {}
function stream_socket_accept($socket, ?float $timeout = null, &$peer_name = null) {}
function stream_socket_client(string $address, &$error_code = null, &$error_message = null, ?float $timeout = null, int $flags = 4, $context = null) {}
function stream_socket_enable_crypto($stream, bool $enable, ?int $crypto_method = null, $session_stream = null) {}
function stream_socket_get_name($socket, bool $remote) {}
function stream_socket_pair(int $domain, int $type, int $protocol) {}
function stream_socket_recvfrom($socket, int $length, int $flags = 0, &$address = null) {}
function stream_socket_sendto($socket, string $data, int $flags = 0, string $address = "") {}
function stream_socket_server(string $address, &$error_code = null, &$error_message = null, int $flags = 12, $context = null) {}
function stream_socket_shutdown($stream, int $mode) {}
function stream_supports_lock($stream) {}
function stream_wrapper_register(string $protocol, string $class, int $flags = 0) {}
function stream_wrapper_restore(string $protocol) {}
function stream_wrapper_unregister(string $protocol) {}
function strftime(string $format, ?int $timestamp = null) {}
function strip_tags(string $string, array|string|null $allowed_tags = null) {}
function stripcslashes(string $string) {}
function stripos(string $haystack, string $needle, int $offset = 0) {}
function stripslashes(string $string) {}
function stristr(string $haystack, string $needle, bool $before_needle = false) {}
function strlen(string $string) {}
function strnatcasecmp(string $string1, string $string2) {}
function strnatcmp(string $string1, string $string2) {}
function strncasecmp(string $string1, string $string2, int $length) {}
function strncmp(string $string1, string $string2, int $length) {}
function strpbrk(string $string, string $characters) {}
function strpos(string $haystack, string $needle, int $offset = 0) {}
function strptime(string $timestamp, string $format) {}
function strrchr(string $haystack, string $needle) {}
function strrev(string $string) {}
function strripos(string $haystack, string $needle, int $offset = 0) {}
function strrpos(string $haystack, string $needle, int $offset = 0) {}
function strspn(string $string, string $characters, int $offset = 0, ?int $length = null) {}
function strstr(string $haystack, string $needle, bool $before_needle = false) {}
function strtok(string $string, ?string $token = null) {}
function strtolower(string $string) {}
function strtotime(string $datetime, ?int $baseTimestamp = null) {}
function strtoupper(string $string) {}
function strtr(string $string, array|string $from, ?string $to = null) {}
function strval(mixed $value) {}
function substr(string $string, int $offset, ?int $length = null) {}
function substr_compare(string $haystack, string $needle, int $offset, ?int $length = null, bool $case_insensitive = false) {}
function substr_count(string $haystack, string $needle, int $offset = 0, ?int $length = null) {}
function substr_replace(array|string $string, array|string $replace, array|int $offset, array|int|null $length = null) {}
function symlink(string $target, string $link) {}
function syslog(int $priority, string $message) {}
function system(string $command, &$result_code = null) {}
function tan(float $num) {}
function tanh(float $num) {}
function tempnam(string $directory, string $prefix) {}
function time_nanosleep(int $seconds, int $nanoseconds) {}
function time_sleep_until(float $timestamp) {}
function timezone_identifiers_list(int $timezoneGroup = 2047, ?string $countryCode = null) {}
function timezone_location_get(\DateTimeZone $object) {}
function timezone_name_from_abbr(string $abbr, int $utcOffset = -1, int $isDST = -1) {}
function timezone_name_get(\DateTimeZone $object) {}
function timezone_offset_get(\DateTimeZone $object, \DateTimeInterface $datetime) {}
function timezone_open(string $timezone) {}
function timezone_transitions_get(\DateTimeZone $object, int $timestampBegin = UNKNOWN, int $timestampEnd = 9223372036854775807) {}
function touch(string $filename, ?int $mtime = null, ?int $atime = null) {}
function trait_exists(string $trait, bool $autoload = true) {}
function trigger_error(string $message, int $error_level = 1024) {}
function trim(string $string, string $characters = " \n\r\t\x0b\x00") {}
function uasort(array &$array, callable $callback) {}
function ucfirst(string $string) {}
function ucwords(string $string, string $separators = " \t\r\n\f\x0b") {}
function uksort(array &$array, callable $callback) {}
function umask(?int $mask = null) {}
function uniqid(string $prefix = "", bool $more_entropy = false) {}
function unlink(string $filename, $context = null) {}
function unpack(string $format, string $string, int $offset = 0) {}
function unregister_tick_function(callable $callback) {}
function unserialize(string $data, array $options = []) {}
function urldecode(string $string) {}
function urlencode(string $string) {}
function user_error(string $message, int $error_level = 1024) {}
function usleep(int $microseconds) {}
function usort(array &$array, callable $callback) {}
function utf8_decode(string $string) {}
function utf8_encode(string $string) {}
function var_dump(mixed $value, mixed ...$values) {}
function var_export(mixed $value, bool $return = false) {}
function version_compare(string $version1, string $version2, ?string $operator = null) {}
function vfprintf($stream, string $format, array $values) {}
function vprintf(string $format, array $values) {}
function vsprintf(string $format, array $values) {}
function wordwrap(string $string, int $width = 75, string $break = "\n", bool $cut_long_words = false) {}
