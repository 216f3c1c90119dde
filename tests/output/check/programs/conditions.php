<?php
function get($name) { return isset($_GET[$name]) ? $_GET[$name] : 'none'; }
function is_word($text) { return preg_match('/^\w+$/', $text) === 1; }
$a = get('a');
if (in_array($a, ['x', 'y'])) echo $a;
if (!in_array($a, ['x', 'y'], true)) echo $a; // BUG xss
if (in_array(strtolower($a), ['x', 'y'], true)) echo $a;
if ($a == 'x' || $a == 'y') echo $a;
if ($a == 'x' || isset($_GET['any'])) echo $a; // BUG xss
if ($a != 'x') echo $a; // BUG xss
if ($a == 5) echo $a;
if ((int)$a > 0) echo $a; // BUG xss
if ((string)(int)$a === $a) echo $a;
if (strlen($a) < 100) echo $a; // BUG xss
if (empty($a)) echo $a;
if (is_numeric($a)) echo $a;
if (!is_numeric($a)) echo $a; // BUG xss
if (is_numeric(get('other'))) echo $a; // BUG xss
if (ctype_alnum($a) || ctype_digit($a)) echo "<br title=$a>";
if (is_int($a)) echo $a;
if (is_string($a)) echo $a; // BUG xss
if (is_word($a)) echo $a;
if (preg_match('/^[a-z]+$/i', $a)) echo $a;
if (preg_match('/\A(?:\d{4}-\d\d|all)\z/', $a)) echo $a;
if (preg_match('/[a-z]+/', $a)) echo $a; // BUG xss
if (preg_match('/^[a-z]+/', $a)) echo $a; // BUG xss
if (preg_match('/^[a-z]+$/m', $a)) echo $a; // BUG xss
if (preg_match('/^a|b$/', $a)) echo $a; // BUG xss
if (preg_match('/^.+@.+$/', $a)) echo $a; // BUG xss
if (!preg_match('/[^a-z]/', $a)) echo $a;
if (!preg_match('/[<>]/', $a)) echo $a;
if (!preg_match('/[<>]/', $a)) echo "<br title='$a'>"; // BUG xss
if (preg_match('/id=(\d+)(.*)/', $a, $found)) echo $found[1];
if (preg_match('/id=(\d+)(.*)/', $a, $found)) echo $found[2]; // BUG xss
if (strpos($a, '<') === false) echo $a;
if (strpos($a, '<script') === false) echo $a; // BUG xss
if (filter_var($a, FILTER_VALIDATE_INT) !== false) echo $a;
if (filter_var($a, FILTER_VALIDATE_IP)) echo $a;
$link = '<a href="' . htmlspecialchars($a) . '">x</a>';
if (preg_match('~^https?://~', $a)) echo $link;
if (strpos($a, 'https://') === 0) echo $link;
if (str_starts_with($a, '/')) echo $link;
if (substr($a, 0, 4) === 'http') echo $link;
if (in_array(parse_url($a, PHP_URL_SCHEME), ['http', 'https'], true)) echo $link;
if (strpos($a, 'https://') !== false) echo $link; // BUG xss
if (filter_var($a, FILTER_VALIDATE_URL)) echo $link; // BUG xss
$titles = ['x' => 'Ex', 'y' => 'Why'];
if (isset($titles[$a])) echo $a, $titles[$a];
if (array_key_exists($a, $titles)) echo $a;
echo $titles[$a] ?? 'none';
echo $titles[$a] ?? $a; // BUG xss
switch ($a) {
case 'x':
case 'y': echo $a; break;
default: echo $a; // BUG xss
}
echo match ($a) { 'x', 'y' => $a, default => 'other' };
$b = get('b');
if (!in_array($b, ['asc', 'desc'], true)) $b = 'asc';
echo $b;
$c = get('c');
if (!ctype_digit($c)) $c = 0;
echo $c;
$d = get('d');
$is_raw = isset($_GET['raw']);
if (!$is_raw) $d = htmlspecialchars($d);
if (!$is_raw) echo $d;
echo $d; // BUG xss
$n = (int)get('n');
if ($n > 5 && $n < 3) echo $a;
if ($n > 5 && $n < 7) echo $a; // BUG xss
$e = get('e');
echo $e; // BUG xss
if (!ctype_digit($e)) die('Not a number');
echo $e;
$f = get('f');
if (!is_word($f)) header('Location: /');
echo $f; // BUG xss
if (isset($_GET['json'])) {
    header('Content-Type: application/json');
    echo json_encode(['a' => $a]);
}
