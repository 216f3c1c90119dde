<?php
const SORTS = ['name', 'date'];
class Conf { const COLORS = ['red' => '#f00', 'blue' => '#00f']; public static $sizes = ['s', 'm']; }
function pick($v, array $ok, $default) { return in_array($v, $ok, true) ? $v : $default; }
function valid($v) { if (!is_string($v)) return false; if (strlen($v) > 10) return false; return ctype_alnum($v); }
echo pick($_GET['s'] ?? '', SORTS, 'name');
echo pick($_GET['s'] ?? '', SORTS, $_GET['d']); // BUG xss
echo pick($_GET['s'] ?? '', $_GET['ok'], 'x'); // BUG xss
$c = $_GET['c'] ?? 'red';
if (array_key_exists($c, Conf::COLORS)) echo "<p style='color: $c'>x</p>";
if (isset(Conf::COLORS[$c])) echo $c;
if (!empty(Conf::COLORS[$c])) echo $c;
if (in_array($c, array_keys(Conf::COLORS))) echo $c;
if (in_array($c, Conf::$sizes)) echo $c; else echo htmlspecialchars($c);
if (valid($c)) echo $c;
if (!valid($c)) echo "bad $c"; // BUG xss
foreach (SORTS as $s) if ($s === $c) echo $c;
$found = false;
foreach (SORTS as $s) if ($s == $c) { $found = true; break; }
if ($found) echo $c;
echo implode(',', array_intersect($_GET['cols'], SORTS));
echo implode(',', array_intersect(SORTS, $_GET['cols']));
echo implode(',', array_diff($_GET['cols'], SORTS)); // BUG xss
echo implode(',', array_filter($_GET['ids'], 'is_numeric'));
echo implode(',', array_filter($_GET['ids'], 'ctype_digit'));
echo implode(',', array_filter($_GET['ids'], fn($x) => in_array($x, SORTS, true)));
echo implode(',', array_filter($_GET['ids'])); // BUG xss
echo implode(',', preg_grep('/^\d+$/', $_GET['ids']));
echo $c === 'asc' ? $c : 'desc';
echo ['a' => 'A'][$c] ?? 'none';
if (strcasecmp($c, 'x') == 0) echo $c;
if (strtolower($c) === 'x') echo $c;
if (intval($c) == $c) echo $c;
if (intval($c)) echo $c; // BUG xss
if ($c > 0) echo $c; // BUG xss
if (strlen($c) == 1) echo $c;
if (strlen($c) === 0) echo $c;
if ($c === '') echo $c;
if (in_array($c, range(1, 10))) echo $c;
if (in_array((int)$c, [1, 2])) echo $c; // BUG xss
if (ctype_digit(substr($c, 0, 2))) echo $c; // BUG xss
if (ctype_digit(str_replace('-', '', $c))) echo $c;
if (ctype_alnum(str_replace(['-', '_'], '', $c))) echo $c;
if (preg_replace('/\W/', '', $c) === $c) echo $c;
if (ctype_print($c)) echo $c; // BUG xss
if (is_numeric($c) && $c > 3) echo "<input value=$c>";
if (filter_var($c, FILTER_VALIDATE_FLOAT)) echo $c;
if (file_exists("pages/$c.php")) echo 'x';
if (md5($c) === 'abc') echo 'y';
switch (true) { case ctype_digit($c): echo $c; break; default: echo 'no'; }
switch ($c) { case 'a': echo 1; default: echo 2; }
preg_match('/^\d+$/', $c) or die('no');
echo $c;
