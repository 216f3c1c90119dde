<?php
// Usage: php builtin_pages.php FOLDER SEED CALLS NAMES...
// Writes pages that each call one of these built-ins on random arguments, some of them from the
// request, and that test and print the result. Each literal is a number in angle brackets. It then
// runs the pages for many requests, and prints each literal that any of them printed.
declare(strict_types=1);

const SKIPPED = '/^(mysqli_|session_|ob_|func_|header|setcookie|http_|error_|define)/';
const ARGUMENTS = [
    'string' => ['$_GET["a"]', '$_GET["b"]', '"@"', '"@" . $_GET["a"]', '$_GET["b"] . "@"', '($_GET["n"] ? "@" : "")'],
    'int' => ['(int) $_GET["n"]', '(int) $_GET["m"]', '0', '1', '2', '-1'],
    'float' => ['(float) $_GET["n"]', '1.5'],
    'bool' => ['(bool) $_GET["m"]', 'true', 'false'],
    'array' => ['$_GET["l"]', '$_GET["l"]', '["@", $_GET["a"]]', '["@" => "@", 1]', '($_GET["n"] ? [] : ["@"])', '[$_GET["a"] => "@"]'],
    'callable' => ['function (...$all) { echo "@"; return $all[0] ?? "@"; }'],
];
const TESTS = ['$r === false', '$r === true', '$r === null', '$r === ""', '$r === 0', '$r === []', 'is_array($r)', 'is_string($r)',
    'is_numeric($r)', '!$r', '$r < 0', '$r > 1000', '$r === "0"', 'isset($r[0])', 'isset($r[2])'];
const TEXTS = ['', '0', 'a', '-3', '1e9', ' ', "\xff", '<', '%s', '/a/', 'a/b', ['x']];
const NUMBERS = ['0', '1', '-1', '2', '9', '-9', '2000'];
const LISTS = [[], ['a'], ['0', '', 'a'], ['k' => 'a', 5 => ['b']], 'a'];

function any(array $choices): mixed { return $choices[mt_rand(0, count($choices) - 1)]; }

function call_of(ReflectionFunction $function): string {
    $arguments = [];
    foreach ($function->getParameters() as $parameter) {
        if ($parameter->isOptional() && mt_rand(0, 2) === 0) break;
        $types = array_intersect(preg_split('/\W/', (string) $parameter->getType()), array_keys(ARGUMENTS)) ?: ['string', 'array'];
        $argument = any(ARGUMENTS[any(array_values($types))]);
        // The run has doubts of its own about these.
        if ($parameter->name === 'flags' && preg_match('/^(html|preg)/', $function->name)) break;
        if ($parameter->name === 'format') $argument = any(['"@%s"', '"%d@"', $argument]);
        if ($parameter->name === 'pattern') $argument = any(['"/(a)|(<)/"', '"/^a/"', '"/(/"']);
        $arguments[] = $parameter->isPassedByReference() ? "\$v" : $argument;
        if ($parameter->isPassedByReference()) $before = "\$v = $argument; ";
    }
    return ($before ?? '$v = 0; ') . "\$r = $function->name(" . implode(', ', $arguments) . ");\n";
}

[, $folder, $seed, $calls] = $argv;
mt_srand((int) $seed);
$pages = [];
$literals = 0;
foreach (preg_grep(SKIPPED, explode(' ', implode(' ', array_slice($argv, 4))), PREG_GREP_INVERT) as $name) {
    for ($i = 0; $i < $calls; $i++) {
        $code = call_of(new ReflectionFunction($name)) . implode(array_map(fn(string $test): string => "if ($test) echo \"@\";\n", TESTS))
            . 'foreach ([$r, $v] as $one) if (is_array($one)) foreach ($one as $k => $e) echo "@", $k, $e; else echo $one;';
        $pages[] = $path = "$folder/{$name}_$i.php";
        file_put_contents($path, "<?php\n" . preg_replace_callback('/@/', function () use (&$literals): string { return '<' . $literals++ . '>'; }, $code));
    }
}
error_reporting(0);
foreach ($pages as $path) {
    ob_start();
    for ($request = 0; $request < 60; $request++) {
        $_GET = ['a' => any(TEXTS), 'b' => any(TEXTS), 'n' => any(NUMBERS), 'm' => any(NUMBERS), 'l' => any(LISTS)];
        if (str_contains($path, '/range_')) $_GET = ['a' => '2', 'b' => 'a'] + $_GET;
        try { require $path; } catch (Error) {}
    }
    $served = ob_get_clean();
    preg_match_all('/<\d+>/', file_get_contents($path), $own);
    echo implode(array_filter($own[0], fn(string $literal): bool => str_contains($served, $literal)));
}
