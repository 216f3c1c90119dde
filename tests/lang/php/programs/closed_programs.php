<?php
// Usage: php closed_programs.php SEED CASES
// Prints a random program that reads no input. Each line is one case, which prints its number, its
// results, and every warning and error that it meets. Odd seeds declare strict_types.
declare(strict_types=1);

// In a rule, # and a letter stand for a random rule of that kind. The first SIMPLE rules of a kind do
// not nest.
const SIMPLE = ['E' => 6, 'S' => 22];
const RULES = [
    'v' => ['$a', '$b', '$c'],
    'n' => ['0', '1', '2', '3', '-1', '-5', '7', '64'],
    'k' => ['0', '1', '2', '-3', '5', "'x'", "'y'", "'1'", "'01'", "''", '1.0', 'true', 'null', '$c'],
    'p' => ['int', 'float', 'text', 'flag', 'list', 'maybe', 'number', 'either', 'any', 'unset', 'fixed', 'next'],
    'c' => ['#n', '#n', "'ab'", "''", "'0'", "'12'", "'1.5'", "' 3'", "'4 '", "'5x'", "'1e2'", "'Az'", "'z9'", '1.5', '-0.0',
        '2.0', '0.1', '1e15', '1e25', '1.0E-7', 'PHP_INT_MAX', 'PHP_INT_MIN', 'true', 'false', 'null', '[]', '[1, 2, 3]',
        "['x' => 1, -3 => 'b']", "[[1], ['y' => 2]]"],
    'o' => ['+', '-', '*', '/', '%', '**', '.', '<<', '>>', '&', '|', '^'],
    'r' => ['==', '===', '!=', '<', '<=', '>', '>=', '<=>', '&&', '||', '??', '?:', 'xor'],
    'f' => ['int', 'float', 'text', 'flag', 'maybe', 'number', 'either', 'items', 'many', 'gives_int', 'gives_text', 'boxed'],
    'g' => ['strlen', 'count', 'abs', 'trim', 'array_sum', 'array_keys', 'array_values', 'strtoupper', 'ucfirst', 'max', 'min', 'ord',
        'floor', 'round', 'is_numeric', 'intval', 'json_encode', 'array_reverse', 'strrev', 'dechex', 'array_flip', 'serialize', 'sqrt',
        'array_filter', 'array_unique', 'str_split', 'htmlspecialchars', 'get_debug_type', 'array_key_last', 'boolval', 'floatval'],
    'h' => ['substr', 'str_repeat', 'implode', 'explode', 'in_array', 'array_key_exists', 'array_merge', 'array_slice', 'intdiv', 'max',
        'strpos', 'str_contains', 'str_pad', 'array_search', 'array_combine', 'sprintf', 'array_fill_keys', 'str_split'],
    'L' => ['#v', '#v', '#v[#k]', '#v[#k]', '#v[#k][#k]', '$box->#p', '$box->#p', '$box->list[#k]', 'Box::$shared'],
    'E' => ['#c', '#c', '#v', '#v', '#v', '#L', '(#E #o #E)', '(#E #o #E)', '(#E #r #E)', '(#E #r #E)', '(- #E)', '(~#E)', '(!#E)',
        '(int) #E', '(float) #E', '(string) #E', '(bool) #E', '(array) #E', 'takes_#f(#E)', 'takes_#f(#E)', '#g(#E)', '#g(#E)',
        '#h(#E, #n)', '#h(#c, #v)', '[#E, #k => #E]', '[...#v, #E]', 'isset(#L)', 'empty(#L)', '(#L ?? #E)', '(#v + #v++)',
        '"<{#v}>"', '($box == new Box())', '$box->next?->int', 'takes_int()', 'takes_many(1, #E)', 'substr(string: #E, offset: #n)',
        'str_pad("a", 3, pad_type: STR_PAD_LEFT)', '@#L', '$box->hidden', '$box->missing', 'Suit::from(#n)->name', '(clone $box)->#p',
        'iterator_to_array(pairs(#k, #k))', 'print_r(#E, true)', 'var_export(#E, true)', 'json_encode([$box, #v])'],
    'S' => ['show(#E);', 'show(#E);', 'show(#E);', '#L = #E;', '#L = #E;', '#L #o= #E;', '#L ??= #E;', '#L++;', '--#L;', '#v[] = #E;',
        'unset(#L);', 'array_pop(#v);', 'array_shift(#v);', '#v = &#v[#k];', '$r = &#v[#k]; $r = #E;', 'unset($r);', '#v[#k] = &$r;',
        '$b = $a; $b[#k] = #E;', '[#v, [, #v]] = #v;', 'append(#v, #E);', 'put(#v, #k, #E);', 'var_dump(#c, #n);',
        'if (#E) { #S } else { #S }', 'try { #S #S } catch (TypeError $e) { echo "T"; } finally { #S }',
        'foreach (#v as $k => $r) { show($k); #S }', 'foreach ($a as $k => &$r) { $r = #E; } #S', 'foreach ($b as &$r) { show($r); } unset($r);',
        '$i = 0; foreach ($a as $k => &$r) { show($r); if ($i++ < 2) $a[] = #c; else unset($a[#k]); }',
        'foreach ($box as $k => $r) { echo $k; unset($box->flag); }', 'switch (#E) { case #c: #S case #c: #S break; default: #S }',
        '$f = function () use (&$a, $b) { static $n = 0; $a = [$n++, $b]; }; $f(); #S $f();', '$c = #n; $a[$c] = $c++;',
        'set_error_handler(fn($l, $m) => throw new ErrorException($m, 0, $l)); try { #S } catch (ErrorException $e) '
            . '{ echo $e->getSeverity(), $e->getMessage(), $e->getLine(); } finally { restore_error_handler(); }'],
];

const LIBRARY = <<<'PHP'
    error_reporting(E_ALL);
    set_error_handler(function ($level, $message, $file, $line) { echo "{", $level, " $message $line ", error_reporting(), "}"; });
    #[AllowDynamicProperties] class Box {
        public int $int = 1; public float $float = 2; public string $text = 't'; public bool $flag = false; public array $list = [1];
        public ?int $maybe = null; public int|float $number = 0; public int|string $either = ''; public $any; public int $unset;
        public ?Box $next = null; private $hidden = 1; static int $shared = 0;
        function __construct(public readonly int $fixed = 4) {}
    }
    enum Suit: int { case Hearts = 1; case Spades = 2; }
    function show($value) {
        if (is_object($value)) echo $value::class;
        elseif (!is_array($value)) echo gettype($value), ':', $value, ' ';
        else { echo '('; foreach ($value as $key => $inner) { echo $key, '='; is_array($inner) ? print(count($inner)) : show($inner); } echo ')'; }
    }
    function takes_int(int $x) { return $x; } function takes_float(float $x) { return $x; } function takes_text(string $x) { return $x; }
    function takes_flag(bool $x) { return $x; } function takes_maybe(?int $x = 1) { return $x; } function takes_items(iterable $x) { return $x; }
    function takes_number(int|float $x) { return $x; } function takes_either(string|bool|null $x) { return $x; }
    function takes_many(int ...$x) { return $x; } function takes_boxed(Box|array $x) { return $x; }
    function takes_gives_int($x): int { return $x; } function takes_gives_text($x): ?string { if ($x !== 1) return $x; }
    function append(&$list, $value) { $list[] = $value; }
    function put(&$tree, $key, $value) { $at = &$tree; $at = &$at[$key]; $at = $value; }
    function pairs($one, $other) { yield $one => 1; yield 2; yield $other => 3; yield 4; }
    function attempt($number, $case) {
        echo "\n#$number ";
        Box::$shared = 0;
        try { $case([1, 2, 3], ['x' => 'ab', 1 => [5]], 2, new Box()); } catch (Throwable $e) { echo $e::class, ': ', $e->getMessage(); }
    }
    PHP;

function expand(string $rule, int $depth): string {
    return preg_replace_callback('/#(\w)/', function (array $found) use ($depth): string {
        $rules = RULES[$found[1]];
        $count = $depth > 0 ? count($rules) : SIMPLE[$found[1]] ?? count($rules);
        return expand($rules[mt_rand(0, $count - 1)], $depth - 1);
    }, $rule);
}

// PHP refuses some cases when it compiles them, which cannot be caught.
function compiles(string $code): bool {
    return !preg_match('/(\$\w) = &\1\[|\[(\$\w), \[, (\$\w)\]\] = (\2|\3)/', $code);
}

[, $seed, $cases] = $argv;
mt_srand((int) $seed);
echo '<?php declare(strict_types=', $seed % 2, ");\n", LIBRARY, "\n";
for ($case = 0; $case < $cases;) {
    $code = expand('#S #S #S', 1 + $case % 3);
    if (compiles($code)) echo 'attempt(', $case++, ", function (\$a, \$b, \$c, \$box) { $code show(\$a); show(\$b); show(\$c); });\n";
}
echo "echo '#end';\n";
