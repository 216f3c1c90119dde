<?php
// Usage: php library_calls.php SEED ROUNDS known|unknown FOLDER
// Writes FOLDER/app/index.php, which prints the results of random calls of built-in functions, and
// FOLDER/page.txt, which is what PHP prints for it. With "unknown", parts of the arguments come
// from the request.

// Each capital word stands for a random argument of that kind. $r is passed by reference.
const CALLS = [
    'strlen(S)', 'strpos(S, N)', 'strpos(S, N, I)', 'stripos(S, N)', 'strrpos(S, N, I)', 'strripos(S, N)',
    'str_contains(S, N)', 'str_starts_with(S, N)', 'str_ends_with(S, N)', 'strstr(S, N, B)', 'stristr(S, N)',
    'strrchr(S, N)', 'substr_count(S, N)', 'strspn(S, N, I)', 'strcspn(S, N, I, I)', 'strcmp(S, S) <=> 0',
    'strcasecmp(S, S) <=> 0', 'strncmp(S, S, I)', 'strncasecmp(S, S, I)', 'ord(S)', 'chr(I + 70)',
    'substr(S, I)', 'substr(S, I, I)', 'substr_replace(S, S, I, I)', 'explode(N, S)', 'explode(N, S, I)',
    'implode(N, L)', 'implode(L)', 'str_repeat(S, I)', 'str_pad(S, I * 4, N, I)', 'str_split(S, I)',
    'trim(S)', 'ltrim(S)', 'rtrim(S)', 'trim(S, N)', 'rtrim(S, "a..c<")', 'ucfirst(S)', 'lcfirst(S)', 'ucwords(S)',
    'strtolower(S)', 'strtoupper(S)', 'nl2br(S)', 'nl2br(S, B)', 'addslashes(S)', 'stripslashes(S)',
    'htmlspecialchars(S)', 'htmlspecialchars(S, ENT_COMPAT)', 'htmlspecialchars(S, ENT_QUOTES | ENT_HTML5)',
    'htmlspecialchars(S, ENT_QUOTES | ENT_XHTML)', 'htmlspecialchars(S, ENT_QUOTES, "UTF-8", false)',
    'htmlentities(S)', 'html_entity_decode(S)', 'htmlspecialchars_decode(S)', 'urlencode(S)', 'rawurlencode(S)',
    'urldecode(S)', 'rawurldecode(S)', 'bin2hex(S)', 'preg_quote(S, "/")', 'strip_tags(S)', 'wordwrap(S, 3, "<br>", B)',
    'str_replace(N, S, S)', 'str_replace(N, N, S, $r)', 'str_ireplace(N, N, S)', 'str_replace([N, N], [N], S)',
    'str_replace([N, N], N, L)', 'str_replace("aa", "<>", S . "aaa" . S)', 'strtr(S, N, N)', 'strtr(S, [N => S, N => N, "ab" => 1])',
    'sprintf("<%s|%5s|%-5s|%.2s|%\'*6s>", S, S, S, S, S)', 'sprintf("%d %05d %+d %-04d| %x %o %u %c %b", I, I, I, I, I, I, I, I + 70, I)',
    'sprintf(\'%2$s %1$d%% %2$3s\', V, S)', 'sprintf("%.2f %e %5.1f", F, F, I)', 'sprintf(S . "%s", S)', 'sprintf(S . "%s", S, S)',
    'vsprintf("%s-%s", L)', 'printf("[%s]", S)', 'number_format(F * 1000, I)', 'basename(S)', 'basename(S . "/a.b", ".b")',
    'dirname(S)', 'dirname(S . "/a/b", I)', 'pathinfo(S)', 'parse_url("http://h/" . S)', 'parse_str("a=1&b[]=" . S, $r)',
    'strtok(S, N) . "|" . strtok(N)', 'http_build_query(A)', 'json_encode(A)', 'json_encode(S, I * 37 & 511)', 'json_encode([V, A], JSON_PRETTY_PRINT)',
    'json_decode(json_encode(A), true)', 'unserialize(serialize(A))', 'md5(S)', 'print_r(A, true)', 'var_export(V)',
    'preg_match(P, S, $r)', 'preg_match(P, S, $r, PREG_OFFSET_CAPTURE, I)', 'preg_match(P, S, $r, PREG_UNMATCHED_AS_NULL)',
    'preg_match_all(P, S, $r)', 'preg_match_all(P, S, $r, PREG_SET_ORDER)', 'preg_split(P, S)', 'preg_split(P, S, I, I & 3)',
    'preg_grep(P, L)', 'preg_replace(P, \'<$0|\\\\1|${2}|\\\\$1>\', S)', 'preg_replace([P, P], N, S, I, $r)', 'preg_replace(P, N, L)',
    'preg_replace_callback(P, fn($m) => "<" . count($m) . $m[0] . ">", S)',
    'count(A)', 'in_array(V, A)', 'in_array(V, A, true)', 'array_search(V, A)', 'array_key_exists(K, A)', 'array_keys(A)',
    'array_keys(A, V)', 'array_values(A)', 'array_flip([N, 1, N])', 'array_flip(L)["a"] ?? 0',
    'array_fill_keys(L, V)["b"] ?? 0', 'array_combine([K, K], [V, V])',
    'array_map(fn($v) => "<$v>", A)', 'array_map(null, L, L)', 'array_filter(A)', 'array_filter(A, "is_int", ARRAY_FILTER_USE_KEY)',
    'array_change_key_case(A, CASE_UPPER)', 'array_is_list(A)', 'array_merge(A, A)', 'array_replace(A, A)', 'array_slice(A, I)',
    'array_slice(A, I, I, B)', 'array_reverse(A, B)', 'array_fill(I, I, V)', 'range(I, I)', 'array_pad(L, I, V)', 'array_chunk(A, 2, B)',
    'array_diff(L, L)', 'array_intersect(L, L)', 'array_diff_key(A, A)', 'array_intersect_key(A, A)', 'array_diff_assoc(A, A)',
    'array_unique(L)', 'array_column([A, A], K)', 'array_merge_recursive(A, A)', 'array_replace_recursive([A], [A])',
    'array_reduce(L, fn($all, $v) => "$all($v)")', 'array_key_first(A)', 'array_key_last(A)', 'array_sum([I, F])',
    '[$r = A, array_pop($r)]', '[$r = A, array_shift($r)]', '[$r = A, array_push($r, V)]', '[$r = A, array_unshift($r, V)]',
    '[$r = A, array_splice($r, I, I, L)]', '[$r = A, array_splice($r, I)]', '[$r = L, sort($r, SORT_STRING)]', '[$r = L, arsort($r, SORT_STRING)]',
    '[$r = [I, I, F], rsort($r)]', '[$r = A, ksort($r, SORT_STRING)]', '[$r = L, natcasesort($r)]',
    '[$r = L, usort($r, fn($a, $b) => strlen($a) - strlen($b))]', '[$r = A, array_walk($r, function (&$v, $k) { $v .= $k; })]',
    '[$r = A, next($r), key($r), next($r), current($r), reset($r), end($r), prev($r)]',
    'min(I, F, I)', 'max([I, I])', 'abs(I)', 'floor(F)', 'ceil(F)', 'round(F, I)', 'pow(I, 2)', 'intdiv(I, 2)', 'intval(V)', 'intval(S, 16)',
    'version_compare("1." . I, "1." . I . ".0")', 'version_compare(PHP_VERSION, "5.3", ">=")', 'gettype(V)', 'is_numeric(V)', 'is_scalar(V)',
    'iterator_to_array(new ArrayObject(A), false)', '[$q = new SplStack(), $q->push(V), $q[] = V, iterator_to_array($q), $q->pop()][3]',
];

const SHOW = <<<'PHP'
    function show($value) {
        if (!is_array($value)) { echo gettype($value), ':', $value; return; }
        foreach ($value as $key => $inner) {
            echo '(', $key, '=';
            if (!is_array($inner)) echo gettype($inner), ':', $inner;
            else foreach ($inner as $k => $v) echo '{', $k, '=', is_array($v) ? 'array' : $v, '}';
            echo ')';
        }
    }
    PHP;

const FRAGMENTS = ['a', 'b', 'ab', 'A', ' ', '<b>', '&', '&amp;', 'lt;', "'", '"', '\\', '%', '41', '/', '.', ',', "\n", "\r", 'é', '0'];
const PATTERNS = ['/a/', '/(a)|(b)/i', '/^a(?<rest>.*)/s', '/\s*/', '~<(\w+)>~', '/(b)?$/', '//u', '{^[a-z ]+\z}', '/(,)|\b/'];

function pick(array $options) { return $options[mt_rand(0, count($options) - 1)]; }
function several(int $least, int $most, callable $make) { return array_map(fn() => $make(), array_fill(0, mt_rand($least, $most), 0)); }
function literal($value) { return var_export($value, true); }
function sometimes(int $one_in) { return $GLOBALS['has_unknowns'] && !mt_rand(0, $one_in - 1); }

function request($value) {
    $name = 'p' . count($_GET);
    $_GET[$name] = $value;
    return "\$_GET['$name']";
}

function test() { return request(pick(['', '1'])); }
function fragments(int $least, int $most) { return implode(several($least, $most, fn() => pick(FRAGMENTS))); }

function piece() {
    if (sometimes(4)) return '(string) ' . request(fragments(0, 2));
    if (sometimes(4)) return '(' . test() . ' ? ' . literal(fragments(0, 2)) . ' : ' . literal(fragments(0, 2)) . ')';
    return literal(fragments(0, 3));
}

function entries(callable $entry) {
    $array = '[' . implode(', ', several(0, 3, $entry)) . ']';
    // A key that is set under a condition and again later keeps its first place in the model, which
    // is a stated limit. So those keys are new.
    $apart = preg_replace_callback("/'[abc]' =>/", fn() => "'k" . mt_rand() . "' =>", $array);
    if (sometimes(4)) return 'array_merge(' . entries($entry) . ', ' . test() . " ? $apart : [], " . entries($entry) . ')';
    if (sometimes(8)) return 'array_merge(' . entries($entry) . ', (array) ' . request(several(0, 2, fn() => fragments(0, 1))) . ", $array)";
    return $array;
}

function argument(string $kind) {
    return match ($kind) {
        'S' => '(' . implode(' . ', several(1, 3, 'piece')) . ')',
        'N' => sometimes(12) ? '(string) ' . request(fragments(1, 1)) : literal(fragments(1, 2)),
        'I' => sometimes(8) ? '(int) ' . request((string) mt_rand(-2, 3)) : '(' . mt_rand(-3, 4) . ')',
        'F' => '(' . literal(mt_rand(-4000, 4000) / 8.0) . ')',
        'B' => sometimes(8) ? '(bool) ' . test() : pick(['true', 'false']),
        'P' => literal(pick(PATTERNS)),
        'K' => literal(pick(['a', 'b', 'c', 0, 1, 5])),
        'V' => mt_rand(0, 5) ? argument(pick(['S', 'N', 'I'])) : pick(['null', 'true', 'false', '1.5']),
        'L' => entries(fn() => mt_rand(0, 1) ? piece() : literal(pick(['a', 'b', 'B', '10', '9']))),
        'A' => entries(fn() => (mt_rand(0, 1) ? argument('K') . ' => ' : '') . argument('V')),
    };
}

[, $seed, $rounds, $mode, $folder] = $argv;
$has_unknowns = $mode === 'unknown';
mt_srand((int) $seed);
set_error_handler(fn($level, $message) => throw new ErrorException($message));
eval(SHOW);
$program = "<?php\n" . SHOW . "\n";
$page = '';
for ($case = 0; $case < $rounds * count(CALLS); $case++) {
    $call = preg_replace_callback('/(?<![\w"$%])[SNIFBPKVLA]\b/', fn($m) => argument($m[0]), CALLS[$case % count(CALLS)]);
    $line = "\$r = null; echo '#$case#'; show($call); show(\$r);\n";
    ob_start();
    try {
        eval($line);
        $page .= ob_get_contents();
        $program .= $line;
    } catch (Throwable) {
        // PHP refuses these arguments, so there is no result to compare.
    }
    ob_end_clean();
}
@is_dir("$folder/app") || mkdir("$folder/app");
file_put_contents("$folder/app/index.php", $program . "echo '#end#';\n");
file_put_contents("$folder/page.txt", $page . '#end#');
